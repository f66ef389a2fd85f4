package dev.tacitdb.planner.optimize.search;

import dev.tacitdb.planner.optimize.problem.Attributes;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.Estimates;
import dev.tacitdb.planner.optimize.problem.JoinEstimates;
import dev.tacitdb.planner.optimize.problem.JoinGraph;
import dev.tacitdb.planner.optimize.problem.JoinGraph.Edge;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.planner.optimize.problem.Problem.JoinKey;
import dev.tacitdb.planner.optimize.search.Memo.Candidate;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Offers the orders in which one part's joins could run. */
final class JoinSearch {
  /** Up to here every tree is tried, which takes 3^n steps. */
  private static final int MAX_EXHAUSTIVE_MEMBERS = 9;

  /** A lookup's size is bounded by its input. The number of pairs may be far above its guess. */
  private static final double PAIRS_RISK = 2;

  private record Pairing(long left, long right, Edge edge) {}

  private final Problem problem;
  private final Attributes attributes;
  private final JoinEstimates estimates;
  private final JoinGraph graph;
  private final Goal whole;
  private final Effort effort;
  private final long facts;
  private final Map<Long, Goal> goals = new HashMap<>();

  JoinSearch(Problem problem, Estimates all, Goal whole, Effort effort) {
    this.problem = problem;
    this.attributes = all.attributes();
    this.estimates = all.joins(whole.point().part());
    this.graph = estimates.graph();
    this.whole = whole;
    this.effort = effort;
    this.facts = Effort.facts(graph.joins(), problem.parts().get(whole.point().part()).outputs());
  }

  void run() throws SQLException {
    if (graph.size() <= MAX_EXHAUSTIVE_MEMBERS && effort.allowsThoroughSearch()) {
      tryAllTrees();
    } else {
      joinGreedily();
    }
  }

  private void tryAllTrees() throws SQLException {
    for (long members = 1; members <= graph.all(); members++) {
      for (long left = (members - 1) & members; left != 0; left = (left - 1) & members) {
        if (isPlanned(left) && isPlanned(members & ~left)) {
          Optional<Pairing> pairing = pair(left, members & ~left);
          if (pairing.isPresent()) {
            offer(pairing.get());
          }
        }
      }
    }
  }

  private boolean isPlanned(long members) {
    return Long.bitCount(members) == 1 || goals.containsKey(members);
  }

  /** Makes the join with the fewest rows again and again, preferring lookups. */
  private void joinGreedily() throws SQLException {
    List<Long> trees = new ArrayList<>();
    List<Pairing> possible = new ArrayList<>();
    for (int m = 0; m < graph.size(); m++) {
      addTree(1L << m, trees, possible);
    }
    while (trees.size() > 1) {
      Pairing best =
          Collections.min(
              possible,
              Comparator.comparing((Pairing pairing) -> !pairing.edge().lookup())
                  .thenComparing(pairing -> estimates.rows(pairing.left() | pairing.right())));
      long joined = best.left() | best.right();
      for (Pairing pairing : possible) {
        if ((pairing.left() | pairing.right()) == joined) {
          offer(pairing);
        }
      }
      trees.removeIf(tree -> (tree & joined) != 0);
      possible.removeIf(pairing -> ((pairing.left() | pairing.right()) & joined) != 0);
      addTree(joined, trees, possible);
    }
  }

  private void addTree(long tree, List<Long> trees, List<Pairing> possible) throws SQLException {
    for (long other : trees) {
      pair(other, tree).ifPresent(possible::add);
      pair(tree, other).ifPresent(possible::add);
    }
    trees.add(tree);
  }

  private Optional<Pairing> pair(long left, long right) throws SQLException {
    effort.spend(facts);
    return graph.edge(left, right).map(edge -> new Pairing(left, right, edge));
  }

  private Goal goal(long members) {
    return goals.computeIfAbsent(members, key -> key == graph.all() ? whole : partialGoal(key));
  }

  private Goal partialGoal(long members) {
    List<Integer> columns = columns(members);
    return new Goal(
        whole.memo(),
        graph.point(members),
        Problem.Reveal.PERMITTED,
        estimates.rows(members),
        Set.copyOf(attributes.of(columns)),
        problem.planes(columns));
  }

  /** One of each set of equal columns that the joined members yield. */
  private List<Integer> columns(long members) {
    List<Integer> columns =
        Long.bitCount(members) == 1
            ? problem.parts().get(graph.first(members).input()).outputs()
            : graph.needed(members);
    return columns.stream().map(graph::representative).distinct().toList();
  }

  private void offer(Pairing pairing) throws SQLException {
    Goal goal = goal(pairing.left() | pairing.right());
    var join = new CostedJoin(pairing);
    List<Choice> choices = List.of(new Choice.Join(goal.point(), pairing.left()));
    List<Candidate> rights = goal.memo().candidates(graph.point(pairing.right()));
    for (Candidate left : goal.memo().candidates(graph.point(pairing.left()))) {
      effort.spend(rights.size() * (1L + goal.memo().layouts(goal.point())));
      for (Candidate right : rights) {
        double cost = join.cost(left.layout(), right.layout());
        goal.offer(join.layout(left.layout()), cost, choices, List.of(left, right));
      }
    }
  }

  /** The widths of one join, from which its cost follows for any layouts of its sides. */
  private final class CostedJoin {
    private final Edge edge;
    private final List<Integer> keys;
    private final int keyPlanes;
    private final int leftPlanes;
    private final int carriedPlanes;
    private final int conditionPlanes;
    private final double pairs;
    private final double rows;

    CostedJoin(Pairing pairing) {
      edge = pairing.edge();
      List<Integer> keyColumns = edge.keys().stream().map(JoinKey::right).toList();
      keys = attributes.of(keyColumns);
      keyPlanes = problem.planes(keyColumns);
      leftPlanes = problem.planes(columns(pairing.left()));
      carriedPlanes = Math.max(0, problem.planes(columns(pairing.right())) - keyPlanes);
      List<Integer> read = new ArrayList<>();
      edge.conditions().forEach(c -> read.addAll(graph.joins().conditions().get(c).columns()));
      if (graph.isDependent(pairing.right())) {
        read.addAll(graph.first(pairing.right()).residual().columns());
      }
      conditionPlanes = problem.planes(read);
      rows = estimates.rows(pairing.left() | pairing.right());
      pairs = Math.max(rows, estimates.pairs(pairing.left(), pairing.right(), edge.keys()));
    }

    Layout layout(Layout left) {
      if (edge.lookup()) {
        return left;
      }
      List<Integer> order = edge.kind() == JoinKind.INNER ? left.order() : List.of();
      return new Layout(order, Math.max(Problem.FEW_SLOTS, keys.isEmpty() ? rows : pairs));
    }

    double cost(Layout left, Layout right) {
      var probe = new Costs.Side(left.slots(), left.isGroupedBy(keys));
      var build = new Costs.Side(right.slots(), right.isGroupedBy(keys));
      if (keys.isEmpty() && !edge.rightUnique() && !(edge.lookup() && conditionPlanes == 0)) {
        return Costs.rowwise(left.slots() * right.slots(), 1 + carriedPlanes + conditionPlanes);
      } else if (edge.lookup()) {
        return Costs.lookup(probe, build, keyPlanes, carriedPlanes)
            + Costs.rowwise(left.slots(), conditionPlanes);
      }
      return PAIRS_RISK
              * Costs.manyToMany(probe, build, pairs, keyPlanes, leftPlanes, carriedPlanes)
          + Costs.rowwise(pairs, conditionPlanes);
    }
  }
}
