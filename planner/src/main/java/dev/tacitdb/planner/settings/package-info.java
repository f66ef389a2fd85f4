/** A session's settings, as SET and SHOW have them. */
@NullMarked
package dev.tacitdb.planner.settings;

import org.jspecify.annotations.NullMarked;
