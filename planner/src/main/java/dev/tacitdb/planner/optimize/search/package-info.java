/** The server's cost-based search. */
@NullMarked
package dev.tacitdb.planner.optimize.search;

import org.jspecify.annotations.NullMarked;
