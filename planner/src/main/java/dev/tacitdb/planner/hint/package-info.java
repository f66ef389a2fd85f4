/** Hints: comments that force the choices of the planner. */
@NullMarked
package dev.tacitdb.planner.hint;

import org.jspecify.annotations.NullMarked;
