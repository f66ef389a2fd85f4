/** Secret values in the driver: their input syntax and their conversions. */
@NullMarked
package dev.tacitdb.planner.value;

import org.jspecify.annotations.NullMarked;
