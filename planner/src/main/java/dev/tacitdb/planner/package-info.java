/** What the driver and the server call to turn SQL into a plan. */
@NullMarked
package dev.tacitdb.planner;

import org.jspecify.annotations.NullMarked;
