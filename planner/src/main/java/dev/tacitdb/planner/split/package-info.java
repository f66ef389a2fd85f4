/** Divides a logical plan between the engine and the driver, by its shape and by public sizes. */
@NullMarked
package dev.tacitdb.planner.split;

import org.jspecify.annotations.NullMarked;
