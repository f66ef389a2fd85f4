/** How and when a statement is refused. */
@NullMarked
package dev.tacitdb.planner.error;

import org.jspecify.annotations.NullMarked;
