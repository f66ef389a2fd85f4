package dev.tacitdb.planner.optimize.search;

import dev.tacitdb.planner.optimize.cost.Costs;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.planner.optimize.problem.Problem.Reveal;
import dev.tacitdb.protocol.plan.Step.Path;
import java.util.List;

/**
 * A table's filter over each of the reads by key that it offers. The engine takes the cheapest of a
 * read's paths once it knows the size, so a range is priced both as short and as expected.
 *
 * @param planes of the columns that are read
 * @param known whether a run has revealed the filter's size
 */
record KeyedReads(
    Goal goal,
    Problem.Rowwise filter,
    Problem.Table table,
    Layout scanned,
    int planes,
    boolean known) {

  /** The weight of the short case before any run. Afterwards it has what is left of 1. */
  private static final double SHORT_AT_FIRST = 0.9;

  void offerAll() {
    for (int i = 0; i < table.accesses().size(); i++) {
      offer(table.accesses().get(i), List.of(new Choice.Read(Point.after(filter.input()), i)));
    }
  }

  private void offer(Problem.Access access, List<Choice> choices) {
    double rows = expectedRows(access);
    if (goal.plain()) {
      double cost =
          Costs.plainLookup(scanned.slots(), Math.max(1, access.keys()), rows, planes)
              + Costs.plainFilter(rows, goal.rows(), filter.work(), goal.planes());
      goal.offer(scanned.withSlots(rows), cost, choices, List.of());
      return;
    }
    boolean mayScan = access.paths().contains(Path.SCAN) && !picks(access);
    // A continuous select stands in for a compaction, so the engine weighs it only where one
    // follows.
    boolean awaitsCompaction = mayScan && access.paths().contains(Path.CONTINUOUS);
    boolean compacts = goal.reveal() != Reveal.FORBIDDEN && !picks(access);
    if (!compacts || (goal.reveal() == Reveal.PERMITTED && !awaitsCompaction)) {
      goal.offerAsItIs(
          mayScan ? scanned : scanned.withSlots(rows), cost(access, false), choices, List.of());
    }
    if (compacts) {
      goal.offerCompacted(
          scanned.withSlots(goal.keptSlots(scanned.slots())),
          cost(access, true),
          choices,
          List.of());
    }
  }

  private double expectedRows(Problem.Access access) {
    return access.keys() > 0
        ? access.keys()
        : Math.max(goal.keptSlots(scanned.slots()), access.selectivity() * scanned.slots());
  }

  /** Whether even a scan gives just one slot for each key. */
  private static boolean picks(Problem.Access access) {
    return access.keys() > 0 && access.keys() <= Problem.FEW_SLOTS;
  }

  private double cost(Problem.Access access, boolean compacted) {
    double weight =
        access.keys() > 0 || !access.likelyShort()
            ? 0
            : known ? 1 - SHORT_AT_FIRST : SHORT_AT_FIRST;
    return Costs.rowwise(1, access.keyPlanes())
        + weight * cheapest(access, 1, compacted)
        + (1 - weight) * cheapest(access, expectedRows(access), compacted);
  }

  private double cheapest(Problem.Access access, double rows, boolean compacted) {
    return access.paths().stream()
        .mapToDouble(
            path -> {
              double slots = path == Path.SCAN && !picks(access) ? scanned.slots() : rows;
              return reading(access, path, rows)
                  + Costs.rowwise(slots, filter.work())
                  + (compacted
                      ? Costs.compact(slots, Math.min(rows, goal.keptSlots(slots)), goal.planes())
                      : 0);
            })
        .min()
        .orElseThrow();
  }

  private double reading(Problem.Access access, Path path, double rows) {
    double slots = scanned.slots();
    return switch (path) {
      case INDEX ->
          access.keys() > 0
              ? Costs.indexProbe(slots, rows, access.keyPlanes(), table.rowPlanes())
              : Costs.indexRange(slots, rows, access.keyPlanes(), table.rowPlanes());
      case CONTINUOUS -> Costs.continuousSelect(slots, rows, access.keyPlanes(), planes);
      case SCAN -> picks(access) ? Costs.probeByScan(slots, rows, access.keyPlanes(), planes) : 0;
    };
  }
}
