package dev.tacitdb.planner.optimize.search;

import dev.tacitdb.planner.optimize.cost.Costs;
import dev.tacitdb.planner.optimize.problem.JoinGraph.Edge;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import java.util.List;

/**
 * One join as the search weighs it: its price, and what may go wrong.
 *
 * @param keys attributes
 */
record CostedJoin(Edge edge, List<Integer> keys, JoinPrice price) {
  /** A lookup's size is bounded by its input. The number of pairs may be far above its guess. */
  private static final double PAIRS_RISK = 2;

  /** A padded join fails past its bound, so any plan that cannot is better. */
  private static final double FAILURE_NANOS = 1e13;

  Layout layout(Layout left, Layout right) {
    boolean keepsOrder = edge.lookup() || edge.kind() == JoinKind.INNER;
    return new Layout(
        keepsOrder ? left.order() : List.of(), price.slots(left.slots(), right.slots()));
  }

  double cost(Layout left, Layout right) {
    double nanos =
        price.nanos(
            new Costs.Side(left.slots(), left.isGroupedBy(keys)),
            new Costs.Side(right.slots(), right.isGroupedBy(keys)));
    if (edge.lookup() || price.plain()) {
      return nanos;
    } else if (price.mode().padded()) {
      boolean mayFail = price.slots(left.slots(), right.slots()) < left.slots() * right.slots();
      return nanos + (mayFail ? FAILURE_NANOS : 0);
    }
    return keys.isEmpty() ? nanos : PAIRS_RISK * nanos;
  }
}
