package dev.tacitdb.planner.optimize.search;

import static dev.tacitdb.planner.optimize.problem.Problem.FEW_SLOTS;

import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.Estimates;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.planner.optimize.search.Memo.Candidate;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Finds the cheapest plan for a problem, working up from its tables. */
public final class Search {
  private final Problem problem;
  private final Estimates estimates;
  private final Memo memo = new Memo();
  private final Effort effort;

  private Search(Problem problem) throws SQLException {
    this.effort = new Effort(problem);
    this.problem = problem;
    this.estimates = new Estimates(problem);
  }

  public static List<Choice> solve(Problem problem) throws SQLException {
    var search = new Search(problem);
    for (int part = 0; part < problem.parts().size(); part++) {
      search.plan(part);
    }
    return search.memo.cheapest(Point.after(problem.parts().size() - 1));
  }

  private void plan(int position) throws SQLException {
    Problem.Part part = problem.parts().get(position);
    Point point = Point.after(position);
    var goal =
        new Goal(
            memo,
            point,
            part.reveal(),
            estimates.rows(point),
            Set.copyOf(attributes(part.outputs())),
            problem.planes(part.outputs()));
    if (part.shape() instanceof Problem.Table table) {
      var layout = new Layout(attributes(table.order()), (double) table.slots());
      goal.offer(layout, 0, List.of(), List.of());
    } else if (part.shape() instanceof Problem.Rowwise rowwise) {
      for (Candidate input : candidates(rowwise.input())) {
        double cost = Costs.rowwise(input.layout().slots(), rowwise.work());
        goal.offer(input.layout(), cost, List.of(), List.of(input));
      }
    } else if (part.shape() instanceof Problem.Sort sort) {
      candidates(sort.input()).forEach(input -> sort(goal, sort, input));
    } else if (part.shape() instanceof Problem.Limit limit) {
      candidates(limit.input()).forEach(input -> limit(goal, input));
    } else if (part.shape() instanceof Problem.Group group) {
      candidates(group.input()).forEach(input -> group(goal, group, input));
    } else if (part.shape() instanceof Problem.Union union) {
      union(goal, union);
    } else {
      new JoinSearch(problem, estimates, goal, effort).run();
    }
  }

  private void sort(Goal goal, Problem.Sort sort, Candidate input) {
    List<Integer> order = sort.ascending() ? attributes(sort.keys()) : List.of();
    if (sort.ascending() && input.layout().isSortedBy(order)) {
      goal.offer(input.layout(), 0, List.of(), List.of(input));
      return;
    }
    double slots = input.layout().slots();
    int keyPlanes = problem.planes(sort.keys());
    double cost = Costs.sort(slots, keyPlanes, planes(sort.input()) - keyPlanes);
    goal.offer(new Layout(order, slots), cost, List.of(), List.of(input));
  }

  private static void limit(Goal goal, Candidate input) {
    double kept = Math.min(input.layout().slots(), Estimates.LIMIT_ROWS);
    double cost = Costs.compact(input.layout().slots(), kept, goal.planes());
    goal.offer(input.layout().withSlots(kept), cost, List.of(), List.of(input));
  }

  private void group(Goal goal, Problem.Group group, Candidate input) {
    List<Integer> keys = attributes(group.keys());
    int keyPlanes = problem.planes(group.keys());
    double slots = input.layout().slots();
    if (keys.isEmpty()) {
      double cost = Costs.fold(slots, group.valuePlanes());
      goal.offer(new Layout(keys, 1), cost, List.of(), List.of(input));
      return;
    }
    double cost = Costs.scanGroups(slots, keyPlanes + group.valuePlanes());
    Layout layout = input.layout();
    if (!layout.isGroupedBy(keys)) {
      cost += Costs.sort(slots, keyPlanes, planes(group.input()) - keyPlanes);
      layout = new Layout(keys, slots);
    }
    goal.offer(layout, cost, List.of(), List.of(input));
    if (group.mayBeFew() && goal.rows() <= FEW_SLOTS && slots > FEW_SLOTS) {
      goal.offer(
          layout.withSlots(FEW_SLOTS),
          Costs.fewGroups(slots, keyPlanes, group.valuePlanes()),
          List.of(new Choice.FewGroups(goal.point())),
          List.of(input));
    }
  }

  /** Order is lost, and the union can be compacted as a whole, so each input goes by cost alone. */
  private void union(Goal goal, Problem.Union union) {
    List<Candidate> inputs =
        union.inputs().stream()
            .map(input -> candidates(input).stream().min(Comparator.comparing(Candidate::cost)))
            .map(cheapest -> cheapest.orElseThrow())
            .toList();
    double slots = inputs.stream().mapToDouble(input -> input.layout().slots()).sum();
    goal.offer(new Layout(List.of(), slots), goal.planes() * slots, List.of(), inputs);
  }

  private List<Candidate> candidates(int part) {
    return memo.candidates(Point.after(part));
  }

  private int planes(int part) {
    return problem.planes(problem.parts().get(part).outputs());
  }

  private List<Integer> attributes(List<Integer> columns) {
    return estimates.attributes().of(columns);
  }
}
