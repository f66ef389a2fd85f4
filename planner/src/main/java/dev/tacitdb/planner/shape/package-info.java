/** Parts a statement into its secret constants and the shape that is left. */
@NullMarked
package dev.tacitdb.planner.shape;

import org.jspecify.annotations.NullMarked;
