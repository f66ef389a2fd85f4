package dev.tacitdb.planner.optimize.search;

import static dev.tacitdb.planner.optimize.problem.Problem.FEW_SLOTS;

import dev.tacitdb.planner.optimize.cost.Costs;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.Estimates;
import dev.tacitdb.planner.optimize.problem.Limits;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.planner.optimize.problem.Problem.Reveal;
import dev.tacitdb.planner.optimize.search.Memo.Candidate;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;

/** Finds the cheapest plan for a problem, working up from its tables. */
public final class Search {
  private final Problem problem;
  private final Estimates estimates;
  private final Memo memo;
  private final Effort effort;

  private Search(Problem problem) {
    this.effort = new Effort(problem);
    this.memo = new Memo(effort);
    this.problem = problem;
    this.estimates = new Estimates(problem);
  }

  public static List<Choice> solve(Problem problem) throws SQLException {
    try {
      var search = new Search(problem);
      for (int part = 0; part < problem.parts().size(); part++) {
        search.plan(part);
      }
      return search.memo.cheapest(Point.after(problem.parts().size() - 1));
    } catch (Effort.Exhausted e) {
      throw Limits.tooComplex();
    }
  }

  private void plan(int position) {
    Problem.Part part = problem.parts().get(position);
    if (part.shape() instanceof Problem.Unary unary) {
      effort.spend(candidates(unary.input()).size() * Effort.facts(unary, problem));
    }
    Point point = Point.after(position);
    var goal =
        new Goal(
            memo,
            problem,
            point,
            reveal(part),
            part.plain(),
            estimates.rows(point),
            new HashSet<>(attributes(part.outputs())),
            problem.planes(part.outputs()));
    if (part.shape() instanceof Problem.Table table) {
      var layout = new Layout(attributes(table.order()), (double) table.slots());
      goal.offer(layout, 0, List.of(), List.of());
    } else if (part.shape() instanceof Problem.Values values) {
      goal.offer(new Layout(List.of(), (double) values.slots()), 0, List.of(), List.of());
    } else if (part.shape() instanceof Problem.Rowwise rowwise) {
      rowwise(goal, rowwise);
    } else if (part.shape() instanceof Problem.Sort sort) {
      candidates(sort.input()).forEach(input -> sort(goal, sort, input));
    } else if (part.shape() instanceof Problem.Sweep sweep) {
      candidates(sweep.input()).forEach(input -> sweep(goal, sweep, input));
    } else if (part.shape() instanceof Problem.Limit limit) {
      candidates(limit.input()).forEach(input -> limit(goal, input));
    } else if (part.shape() instanceof Problem.Group group) {
      candidates(group.input()).forEach(input -> group(goal, group, input));
      if (group.methods().contains(Step.Grouping.FUSED)) {
        fuse(goal, group);
      }
    } else if (part.shape() instanceof Problem.Union union) {
      union(goal, union);
    } else {
      new JoinSearch(problem, estimates, goal, effort).run();
    }
  }

  /** Ordinary operators are counted only where they may have dropped or gathered rows. */
  private static Reveal reveal(Problem.Part part) {
    Problem.Shape shape = part.shape();
    boolean counts =
        shape instanceof Problem.Joins
            || shape instanceof Problem.Group
            || (shape instanceof Problem.Rowwise rowwise && rowwise.selectivity() < 1);
    return part.plain() && !counts ? Reveal.FORBIDDEN : part.reveal();
  }

  private void rowwise(Goal goal, Problem.Rowwise rowwise) {
    Problem.Shape below = problem.parts().get(rowwise.input()).shape();
    if (scans(below)) {
      for (Candidate input : candidates(rowwise.input())) {
        double slots = input.layout().slots();
        double cost =
            goal.plain() && rowwise.selectivity() < 1
                ? Costs.plainFilter(slots, goal.rows(), rowwise.work(), goal.planes())
                : Costs.rowwise(slots, rowwise.work());
        goal.offer(input.layout(), cost, List.of(), List.of(input));
      }
    }
    if (below instanceof Problem.Table table) {
      var scanned = new Layout(attributes(table.order()), (double) table.slots());
      new KeyedReads(
              goal,
              rowwise,
              table,
              scanned,
              planes(rowwise.input()),
              estimates.isRevealed(goal.point()))
          .offerAll();
    }
  }

  private static boolean scans(Problem.Shape shape) {
    return !(shape instanceof Problem.Table table) || table.scans();
  }

  /** One pass does the work of the filters and projections below, with no compaction among them. */
  private void fuse(Goal goal, Problem.Group group) {
    int work = 0;
    Problem.Part part = problem.parts().get(group.input());
    while (part.shape() instanceof Problem.Rowwise rowwise && part.reveal() != Reveal.REQUIRED) {
      work += rowwise.work();
      part = problem.parts().get(rowwise.input());
      for (Candidate input :
          scans(part.shape()) ? candidates(rowwise.input()) : List.<Candidate>of()) {
        double cost = Costs.fusedFold(input.layout().slots(), work, group.valuePlanes());
        goal.offer(new Layout(List.of(), 1), cost, List.of(), List.of(input));
      }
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
    int payload = planes(sort.input()) - keyPlanes;
    double cost =
        goal.plain()
            ? Costs.plainSort(slots, keyPlanes, payload)
            : Costs.sort(slots, keyPlanes, payload);
    goal.offer(new Layout(order, slots), cost, List.of(), List.of(input));
  }

  private void sweep(Goal goal, Problem.Sweep sweep, Candidate input) {
    List<Integer> keys = Stream.concat(sweep.partition().stream(), sweep.order().stream()).toList();
    List<Integer> order = attributes(sweep.ascending() ? keys : sweep.partition());
    boolean sorted = sweep.ascending() && input.layout().isSortedBy(order);
    double slots = input.layout().slots();
    int keyPlanes = problem.planes(keys);
    int planes = planes(sweep.input());
    double cost =
        (sorted ? 0 : Costs.sort(slots, keyPlanes, Math.max(0, planes - keyPlanes)))
            + Costs.sweep(slots, keyPlanes, planes, sweep.valuePlanes());
    goal.offer(sorted ? input.layout() : new Layout(order, slots), cost, List.of(), List.of(input));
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
    boolean grouped = input.layout().isGroupedBy(keys);
    Layout layout = grouped ? input.layout() : new Layout(keys, slots);
    if (goal.plain()) {
      double cost = Costs.hashGroups(slots, goal.rows(), keyPlanes, group.valuePlanes());
      goal.offer(layout, cost, List.of(), List.of(input));
      return;
    }
    double sorting =
        Costs.scanGroups(slots, keyPlanes + group.valuePlanes())
            + (grouped ? 0 : Costs.sort(slots, keyPlanes, planes(group.input()) - keyPlanes));
    int few = group.methods().indexOf(Step.Grouping.FEW);
    boolean fits = goal.rows() <= FEW_SLOTS && slots > FEW_SLOTS;
    if (few != 0 || !fits) {
      goal.offer(layout, sorting, List.of(), List.of(input));
    }
    if (few >= 0 && fits) {
      goal.offer(
          layout.withSlots(FEW_SLOTS),
          Costs.fewGroups(slots, keyPlanes, group.valuePlanes()),
          few == 0 ? List.of() : List.of(new Choice.FewGroups(goal.point())),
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
    goal.offer(new Layout(List.of(), slots), Costs.copy(slots, goal.planes()), List.of(), inputs);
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
