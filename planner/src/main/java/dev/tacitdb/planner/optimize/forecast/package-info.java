/** What each step of an approved plan is expected to give, and to cost. */
@NullMarked
package dev.tacitdb.planner.optimize.forecast;

import org.jspecify.annotations.NullMarked;
