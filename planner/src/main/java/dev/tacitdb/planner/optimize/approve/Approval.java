package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.hint.Hint;
import dev.tacitdb.planner.optimize.access.KnownColumns;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.JoinGraph;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.planner.optimize.problem.Problem.Reveal;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Writes an outline as physical steps. It takes a choice of the server's only where it offered one,
 * and refuses the plan if any is missing or left over.
 */
final class Approval {
  /** A part has a reveal, a read or a grouping, and as a member a probe, a join and its reveal. */
  private static final int MAX_CHOICES_PER_PART = 5;

  private record Copy(Flow flow, List<Column> columns) {}

  private final Outline outline;
  private final Directives directives;
  private final Problem problem;
  private final Set<Choice> unused;
  private final Map<Point, Choice.Join> joins = new HashMap<>();

  /** The first copy of each shared subplan. The steps of the others are left unread. */
  private final Map<Integer, Copy> firstCopies = new HashMap<>();

  private final Steps steps;
  private final Reads reads;

  /** The problem is the driver's own description of the outline. */
  Approval(
      Directives directives,
      TableAccesses accesses,
      Catalog catalog,
      Problem problem,
      List<Choice> choices)
      throws SQLException {
    // The server picks their hashes, so a set of very many would take quadratic time.
    if (choices.size() > MAX_CHOICES_PER_PART * problem.parts().size()) {
      throw refusal("makes more choices than were offered");
    }
    this.outline = directives.outline();
    this.directives = directives;
    this.problem = problem;
    this.unused = new HashSet<>(choices);
    this.steps = new Steps(problem.reusesOrder());
    this.reads =
        new Reads(directives, accesses, steps, new KnownColumns(steps, catalog), unused::remove);
    for (Choice choice : choices) {
      if (choice instanceof Choice.Join join) {
        joins.put(join.point(), join);
      }
    }
  }

  Approved apply() throws SQLException {
    List<Flow> flows = new ArrayList<>();
    for (int part = 0; part < outline.parts().size(); part++) {
      flows.add(write(part, flows));
    }
    if (!unused.isEmpty()) {
      throw refusal("makes a choice that was not offered, " + unused.iterator().next());
    }
    reads.checkHints();
    return steps.finish(steps.project(flows.get(flows.size() - 1), outline.result()));
  }

  private static SQLException refusal(String reason) {
    return SqlState.PROTOCOL_VIOLATION.exception(
        "The server's plan "
            + reason
            + ". The statement was not run. The server is of another version, faulty or dishonest.");
  }

  private Flow write(int position, List<Flow> flows) throws SQLException {
    Outline.Part part = outline.parts().get(position);
    Problem.Part facts = problem.parts().get(position);
    List<Flow> inputs = part.inputs().stream().map(flows::get).toList();
    Block block = part.block();
    Flow flow;
    if (block != null && facts.shape() instanceof Problem.Joins shape) {
      var graph = new JoinGraph(position, shape, facts.outputs());
      flow = join(block, graph, inputs, graph.all());
    } else if (part.node() instanceof Node.Aggregate aggregate) {
      flow = aggregate(aggregate, inputs.get(0), position);
    } else {
      flow = operator(position, inputs, facts.outputs());
    }
    return compact(steps.keep(flow, facts.outputs()), Point.after(position));
  }

  private Flow compact(Flow flow, Point point) {
    Reveal reveal = directives.reveal(point);
    boolean chosen = reveal == Reveal.PERMITTED && unused.remove(new Choice.Compact(point));
    return (chosen || reveal == Reveal.REQUIRED) && !reads.needsNoCompact(point)
        ? flow.at(steps.add(new Step.Compact(flow.step(), directives.selects(point)), point))
        : flow;
  }

  private Flow join(Block block, JoinGraph graph, List<Flow> inputs, long members)
      throws SQLException {
    if (Long.bitCount(members) == 1) {
      return inputs.get(Long.numberOfTrailingZeros(members));
    }
    Point point = graph.point(members);
    Choice.Join choice = joins.get(point);
    if (choice == null) {
      throw refusal("leaves out a join");
    }
    unused.remove(choice);
    long left = choice.left();
    long right = members & ~left;
    if (left == 0 || right == 0 || !JoinGraph.contains(members, left)) {
      throw refusal("joins inputs that the statement does not have");
    }
    JoinGraph.Edge edge =
        graph.edge(left, right).orElseThrow(() -> refusal("has a join that is not allowed"));
    Optional<Hint> method = directives.hints().named(Hint.Topic.JOIN_METHOD, point);
    if (method.isPresent()
        && method.get().kind() == Hint.Kind.MERGE_JOIN
        && edge.keys().isEmpty()) {
      throw method.get().cannotBeObeyed("the join has no equality to merge by");
    }
    var step =
        new JoinStep(
            steps,
            point,
            edge,
            graph.joins().rule(members).lookup(),
            join(block, graph, inputs, left),
            join(block, graph, inputs, right));
    Flow flow =
        reads
            .narrowed(step, graph, left, right)
            .write(
                graph.isDependent(right)
                    ? block.members().get(Long.numberOfTrailingZeros(right))
                    : null,
                edge.conditions().stream().map(c -> block.conditions().get(c).conjunct()).toList(),
                graph.needed(members));
    return members == graph.all() ? flow : compact(flow, point);
  }

  private Flow aggregate(Node.Aggregate aggregate, Flow input, int part) {
    List<Step.AggregateCall> calls = new ArrayList<>();
    aggregate.calls().forEach((result, call) -> calls.add(call.at(input::position, result.type())));
    List<Step.Grouping> methods = directives.groupings(part);
    boolean few =
        methods.indexOf(Step.Grouping.FEW) > 0
            && unused.remove(new Choice.FewGroups(Point.after(part)));
    // Keys that a join has equated are one column.
    List<Integer> keys = aggregate.keys().stream().map(input::position).distinct().toList();
    var step =
        new Step.Aggregate(input.step(), keys, calls, few ? Step.Grouping.FEW : methods.get(0));
    Map<Integer, Integer> positions = new HashMap<>();
    aggregate.keys().forEach(key -> positions.put(key.index(), keys.indexOf(input.position(key))));
    return new Flow(input.step(), keys.stream().map(input.types()::get).toList(), positions)
        .plus(steps.add(step, Point.after(part)), aggregate.calls().keySet());
  }

  private Flow operator(int position, List<Flow> inputs, List<Integer> outputs) {
    Node node = outline.node(position);
    if (node instanceof Node.Scan scan) {
      return Flow.of(reads.table(position), scan.outputs());
    } else if (node instanceof Node.Source source) {
      return Flow.of(steps.add(source.step()), source.outputs());
    } else if (node instanceof Node.Union union) {
      List<Integer> branches = new ArrayList<>();
      for (int i = 0; i < inputs.size(); i++) {
        branches.add(steps.project(inputs.get(i), union.branches().get(i).columns()));
      }
      return Flow.of(steps.add(new Step.Union(branches)), union.outputs());
    }
    Flow input = inputs.get(0);
    if (node instanceof Node.Filter filter) {
      return steps.filter(input, filter.conjuncts(), Point.after(position));
    } else if (node instanceof Node.Extend extend) {
      List<Integer> passed = outputs.stream().filter(input.positions()::containsKey).toList();
      return steps.extend(input, passed, extend.computed());
    } else if (node instanceof Node.Shared shared) {
      Copy first =
          firstCopies.computeIfAbsent(shared.id(), id -> new Copy(input, shared.outputs()));
      return first.flow().renamed(first.columns(), shared.outputs());
    } else if (node instanceof Node.Limit limit) {
      return input.at(
          reads.limit(position, new Step.Limit(input.step(), limit.offset(), limit.count())));
    } else if (node instanceof Node.Swept swept) {
      return input.plus(steps.add(swept.at(input.step(), input::position)), swept.added());
    } else if (node instanceof Node.Sort sort) {
      List<Step.SortKey> keys = Node.SortKey.at(sort.keys(), input::position);
      return input.at(steps.add(new Step.Sort(input.step(), keys)));
    }
    throw new IllegalArgumentException("Approval has no step for " + node.getClass());
  }
}
