/** The small languages within SQL: regular expressions, format strings and number pictures. */
@NullMarked
package dev.tacitdb.planner.pattern;

import org.jspecify.annotations.NullMarked;
