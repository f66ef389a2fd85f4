/** What the engine's operators cost, by constants that a benchmark has fitted. */
@NullMarked
package dev.tacitdb.planner.optimize.cost;

import org.jspecify.annotations.NullMarked;
