/** EXPLAIN: a plan in words, with what it costs and what it shows the host. */
@NullMarked
package dev.tacitdb.planner.explain;

import org.jspecify.annotations.NullMarked;
