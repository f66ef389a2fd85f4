/** Where the driver permits choices, and how it turns them into a physical plan. */
@NullMarked
package dev.tacitdb.planner.optimize.approve;

import org.jspecify.annotations.NullMarked;
