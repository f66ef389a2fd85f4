/** Runs the driver's part of a statement on Calcite's enumerable runtime. */
@NullMarked
package dev.tacitdb.planner.finish;

import org.jspecify.annotations.NullMarked;
