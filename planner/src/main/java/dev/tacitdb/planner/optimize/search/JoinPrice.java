package dev.tacitdb.planner.optimize.search;

import dev.tacitdb.planner.optimize.cost.Costs;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Step;

/**
 * What one join costs, for any slots and orders of its sides.
 *
 * @param lookup whether it keeps its left side's slots
 * @param pairs how many it is expected to list, if it does not
 */
public record JoinPrice(
    Mode mode,
    boolean plain,
    boolean lookup,
    boolean rightUnique,
    Step.Lookup method,
    Planes planes,
    double pairs) {

  /** Of the keys, the left side, what is carried from the right, and what conditions read. */
  public record Planes(int keys, int left, int carried, int conditions) {}

  /** A padded join fills its bound, however few pairs there are. */
  public double slots(double left, double right) {
    if (lookup) {
      return left;
    }
    return mode.padded() ? mode.joinSlots(left, right) : Math.max(Problem.FEW_SLOTS, pairs);
  }

  public double nanos(Costs.Side left, Costs.Side right) {
    double slots = slots(left.slots(), right.slots());
    double testing = Costs.rowwise(slots, planes.conditions());
    if (planes.keys() == 0 && !rightUnique && !(lookup && planes.conditions() == 0)) {
      return Costs.rowwise(
          left.slots() * right.slots(), 1 + planes.carried() + planes.conditions());
    } else if (plain) {
      return testing
          + Costs.plainJoin(
              left, right, Math.min(slots, pairs), planes.keys(), planes.left() + planes.carried());
    } else if (!lookup) {
      return testing
          + Costs.manyToMany(left, right, slots, planes.keys(), planes.left(), planes.carried());
    }
    return testing
        + switch (planes.keys() == 0 ? Step.Lookup.CHEAPEST : method) {
          case CHEAPEST -> Costs.lookup(left, right, planes.keys(), planes.carried());
          case ALL_PAIRS -> Costs.allPairsLookup(left, right, planes.keys(), planes.carried());
          case MERGE -> Costs.mergeLookup(left, right, planes.keys(), planes.carried());
        };
  }
}
