/** Turns a logical plan into an approved physical one, with choices that the server makes. */
@NullMarked
package dev.tacitdb.planner.optimize;

import org.jspecify.annotations.NullMarked;
