package dev.tacitdb.planner.optimize.search;

import static dev.tacitdb.planner.optimize.problem.Problem.FEW_SLOTS;

/** What the engine's operators cost. The unit is one step of a vector kernel on one word. */
final class Costs {
  /** The engine does not compact to more than this share of the slots. */
  static final double MAX_COMPACTED_SHARE = 0.75;

  private static final double CHUNK_SLOTS = 8192;
  private static final double EXPRESSION = 10;
  private static final double FOLD = 4;
  private static final double SEGMENTED_SCAN = 20;

  /** The scans and copies around a merge, as a number of its stages. */
  private static final double MERGE_OVERHEAD = 24;

  private Costs() {}

  static double rowwise(double slots, int planes) {
    return EXPRESSION * planes * slots;
  }

  static double compact(double slots, double keptSlots, int planes) {
    double passes = log2(keptSlots < CHUNK_SLOTS ? Math.min(slots, CHUNK_SLOTS) : slots);
    return rowwise(slots, 1) + (planes + 1) * slots * passes;
  }

  static double sort(double slots, int keyPlanes, int payloadPlanes) {
    return (2 * keyPlanes + payloadPlanes + 1) * slots * log2(slots) * log2(slots) / 2;
  }

  static double scanGroups(double slots, int planes) {
    return SEGMENTED_SCAN * planes * slots;
  }

  static double fold(double slots, int planes) {
    return FOLD * planes * slots;
  }

  static double fewGroups(double slots, int keyPlanes, int valuePlanes) {
    return FEW_SLOTS * (3 * keyPlanes + 4 * valuePlanes) * slots / 2;
  }

  /** One side of a join. */
  record Side(double slots, boolean inKeyOrder) {}

  /** The cheaper of comparing all pairs and merging, as the engine will choose. */
  static double lookup(Side left, Side right, int keyPlanes, int carriedPlanes) {
    if (keyPlanes == 0) {
      return rowwise(left.slots() + right.slots(), carriedPlanes + 1);
    }
    double slots = left.slots() + right.slots();
    double merge = (2 * keyPlanes + 2 * carriedPlanes + 4) * slots * (log2(slots) + MERGE_OVERHEAD);
    if (!right.inKeyOrder()) {
      merge += sort(right.slots(), keyPlanes, carriedPlanes);
    }
    if (!left.inKeyOrder()) {
      merge += sort(left.slots(), keyPlanes, carriedPlanes + 3);
    }
    return Math.min(merge, left.slots() * right.slots() * (keyPlanes + carriedPlanes + 1));
  }

  /** Counts each left row's partners, repeats the row as often, and fetches one for each copy. */
  static double manyToMany(
      Side left, Side right, double pairs, int keyPlanes, int leftPlanes, int carriedPlanes) {
    var sorted = new Side(right.slots(), true);
    return (right.inKeyOrder() ? 0 : sort(right.slots(), keyPlanes, carriedPlanes))
        + lookup(left, sorted, keyPlanes, 2)
        + 2 * compact(left.slots() + pairs, pairs, leftPlanes + 2)
        + lookup(new Side(pairs, false), sorted, 1, carriedPlanes);
  }

  private static double log2(double slots) {
    return Math.log(Math.max(2, slots)) / Math.log(2);
  }
}
