/** The planner's choices, each beside all that hints can force in its place. */
@NullMarked
package dev.tacitdb.benchmarks.choices;

import org.jspecify.annotations.NullMarked;
