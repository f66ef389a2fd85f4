/**
 * The driver's rewrites, which depend on a statement's shape and the catalog alone.
 *
 * <ul>
 *   <li>An expression is computed where an operator first needs its value: {@code PlanReader}.
 *   <li>A table's conjuncts meet in one filter: {@code FilterPushdown}. What the arms of an OR
 *       share is factored out, and each table gets the filter that an OR implies for it. A conjunct
 *       moves below a window only if it is on the partition keys.
 *   <li>An outer join becomes an inner one under a filter that would reject its unmatched rows.
 *   <li>A generated column stands in for its expression: {@code Precomputed}. Only this may depend
 *       on a constant.
 *   <li>Equalities become join keys, transitively: {@code JoinKeys}.
 *   <li>A semi, anti or mark join with one inequality looks up each key's minimum and maximum, and
 *       an outer join that is grouped by its left rows groups its right side first: {@code
 *       EarlyGrouping}.
 *   <li>A grouped subquery is semi-joined with the table that supplies its key: {@code
 *       GroupReduction}.
 *   <li>A test of one table's text is made at that table: {@code EarlyTests}.
 *   <li>A GROUP BY key that others determine is carried, not sorted by: {@code GroupKeys}.
 *   <li>The first row of each partition is unique in its keys, so a join with DISTINCT ON is a
 *       lookup.
 *   <li>Rows that two plans could give differently are made once: {@code Rereads}.
 *   <li>Unread columns and window functions are dropped, and equal subplans run once.
 * </ul>
 */
@NullMarked
package dev.tacitdb.planner.optimize.logical;

import org.jspecify.annotations.NullMarked;
