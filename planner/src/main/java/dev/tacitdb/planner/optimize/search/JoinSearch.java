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
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Offers the orders in which one part's joins could run. */
final class JoinSearch {
  /** Up to here every tree is tried, which takes 3^n steps. */
  private static final int MAX_EXHAUSTIVE_MEMBERS = 9;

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

  void run() {
    if (graph.size() <= MAX_EXHAUSTIVE_MEMBERS && effort.allowsThoroughSearch()) {
      tryAllTrees();
    } else {
      joinGreedily();
    }
  }

  private void tryAllTrees() {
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
  private void joinGreedily() {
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

  private void addTree(long tree, List<Long> trees, List<Pairing> possible) {
    for (long other : trees) {
      pair(other, tree).ifPresent(possible::add);
      pair(tree, other).ifPresent(possible::add);
    }
    trees.add(tree);
  }

  private Optional<Pairing> pair(long left, long right) {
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
        problem,
        graph.point(members),
        graph.joins().rule(members).reveal(),
        graph.isPlain(members),
        estimates.rows(members),
        new HashSet<>(attributes.of(columns)),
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

  private void offer(Pairing pairing) {
    Goal goal = goal(pairing.left() | pairing.right());
    CostedJoin join = costed(pairing, goal);
    var choice = new Choice.Join(goal.point(), pairing.left());
    if (!graph.mustProbe(pairing.left()) && !graph.mustProbe(pairing.right())) {
      List<Candidate> rights = candidates(pairing.right());
      for (Candidate left : candidates(pairing.left())) {

        for (Candidate right : rights) {
          double cost = join.cost(left.layout(), right.layout());
          goal.offer(
              join.layout(left.layout(), right.layout()),
              cost,
              List.of(choice),
              List.of(left, right));
        }
      }
    }
    offerProbe(goal, choice, join, pairing.right(), pairing.left());
    offerProbe(goal, choice, join, pairing.left(), pairing.right());
  }

  private void offerProbe(Goal goal, Choice.Join choice, CostedJoin join, long side, long other) {
    effort.spend(Effort.columns(graph.first(side).probes().keys()) * (1 + join.keys().size()));
    if (graph.mayProbe(side, other, join.edge()) && !graph.mustProbe(other)) {

      var probe =
          new ProbedJoin(problem, attributes, graph, join, side, side == choice.left(), effort);
      List<Choice> choices = List.of(choice, new Choice.Probe(graph.point(side)));
      candidates(other).forEach(keys -> probe.offer(goal, choices, keys, graph.point(other)));
    }
  }

  private List<Candidate> candidates(long members) {
    return whole.memo().candidates(graph.point(members));
  }

  private CostedJoin costed(Pairing pairing, Goal goal) {
    Edge edge = pairing.edge();
    List<Integer> keyColumns = edge.keys().stream().map(JoinKey::right).toList();
    int keyPlanes = problem.planes(keyColumns);
    List<Integer> read = new ArrayList<>();
    edge.conditions().forEach(c -> read.addAll(graph.joins().conditions().get(c).columns()));
    if (graph.isDependent(pairing.right())) {
      read.addAll(graph.first(pairing.right()).residual().columns());
    }
    double pairs =
        Math.max(goal.rows(), estimates.pairs(pairing.left(), pairing.right(), edge.keys()));
    var price =
        new JoinPrice(
            problem.mode(),
            goal.plain(),
            edge.lookup(),
            edge.rightUnique(),
            graph.joins().rule(pairing.left() | pairing.right()).lookup(),
            new JoinPrice.Planes(
                keyPlanes,
                problem.planes(columns(pairing.left())),
                Math.max(0, problem.planes(columns(pairing.right())) - keyPlanes),
                problem.planes(read)),
            keyColumns.isEmpty() ? goal.rows() : pairs);
    return new CostedJoin(edge, attributes.of(keyColumns), price);
  }
}
