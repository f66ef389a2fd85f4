/** The templates of to_char, to_date and to_timestamp. */
@NullMarked
package dev.tacitdb.planner.format;

import org.jspecify.annotations.NullMarked;
