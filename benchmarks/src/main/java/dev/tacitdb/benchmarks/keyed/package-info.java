/** Statements on one key or a short range, through an index. */
@NullMarked
package dev.tacitdb.benchmarks.keyed;

import org.jspecify.annotations.NullMarked;
