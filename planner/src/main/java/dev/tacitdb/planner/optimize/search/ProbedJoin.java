package dev.tacitdb.planner.optimize.search;

import dev.tacitdb.planner.optimize.cost.Costs;
import dev.tacitdb.planner.optimize.problem.Attributes;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.JoinGraph;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.planner.optimize.search.Memo.Candidate;
import java.util.List;

/** A join of which one side is a table that is probed once for each slot of the other. */
final class ProbedJoin {
  /** The weight of the runs that find no index built, and scan. */
  private static final double WITHOUT_INDEX = 0.1;

  private final Problem problem;
  private final Effort effort;
  private final CostedJoin join;
  private final boolean onLeft;
  private final Problem.Table table;
  private final Layout scanned;
  private final int planes;
  private final int keyPlanes;

  ProbedJoin(
      Problem problem,
      Attributes attributes,
      JoinGraph graph,
      CostedJoin join,
      long side,
      boolean onLeft,
      Effort effort) {
    this.problem = problem;
    this.effort = effort;
    this.join = join;
    this.onLeft = onLeft;
    Problem.Part read = belowRowwise(graph.first(side).input());
    table = (Problem.Table) read.shape();
    effort.spend((long) table.order().size() + read.outputs().size());
    scanned =
        new Layout(
            problem.reusesOrder() ? attributes.of(table.order()) : List.of(),
            (double) table.slots());
    planes = problem.planes(read.outputs());
    keyPlanes = join.price().planes().keys();
  }

  /** The engine takes the index or a scan, from the slots that the other side turns out to have. */
  void offer(Goal goal, List<Choice> choices, Candidate other, Point otherPoint) {
    double keys = isHopedShort(otherPoint) ? 1 : other.layout().slots();
    Layout driver = other.layout().withSlots(keys);
    Layout found = scanned.withSlots(keys);
    double joining = Costs.rowwise(keys, planes) + cost(found, driver);
    if (goal.plain()) {
      double cost = Costs.plainLookup(scanned.slots(), keys, keys, planes) + joining;
      goal.offer(layout(scanned, other.layout()), cost, choices, List.of(other));
      return;
    }
    boolean picks = keys <= Problem.FEW_SLOTS;
    double scanning =
        picks
            ? Costs.probeByScan(scanned.slots(), keys, keyPlanes, planes) + joining
            : Costs.rowwise(scanned.slots(), planes) + cost(scanned, driver);
    double seeking =
        Costs.indexProbe(scanned.slots(), keys, keyPlanes, table.rowPlanes())
            + Costs.sort(keys, keyPlanes, planes)
            + joining;
    double cost =
        WITHOUT_INDEX * scanning
            + (1 - WITHOUT_INDEX) * (picks ? Math.min(seeking, scanning) : seeking);
    Layout given = picks ? scanned.withSlots(other.layout().slots()) : scanned;
    goal.offer(layout(given, other.layout()), cost, choices, List.of(other));
  }

  private double cost(Layout probed, Layout other) {
    return onLeft ? join.cost(probed, other) : join.cost(other, probed);
  }

  private Layout layout(Layout probed, Layout other) {
    return onLeft ? join.layout(probed, other) : join.layout(other, probed);
  }

  /** A limit or a VALUES list has another length at each run, and the engine copes with any. */
  private boolean isHopedShort(Point point) {
    Problem.Shape shape = belowRowwise(point.part()).shape();
    return shape instanceof Problem.Limit || shape instanceof Problem.Values;
  }

  private Problem.Part belowRowwise(int position) {
    Problem.Part part = problem.parts().get(position);
    while (part.shape() instanceof Problem.Rowwise rowwise) {
      effort.spend(1);
      part = problem.parts().get(rowwise.input());
    }
    return part;
  }
}
