package dev.tacitdb.planner.split;

import dev.tacitdb.planner.optimize.logical.Conjuncts;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Adds the operators of trees to a draft. */
record TreeWriter(Draft draft) {
  /** The needed columns of a tree that fits the engine, as they reach the driver. */
  Flow fetch(Node node, Set<Column> needed) {
    Flow reply = reply(node, needed);
    return reply.columns().isEmpty() ? reply.at(draft.project(reply.step(), List.of())) : reply;
  }

  /** The step that marks such a fetch. It has a column even if none is needed. */
  Flow reply(Node node, Set<Column> needed) {
    Flow all = whole(node, needed);
    List<Column> sent = all.columns().stream().filter(needed::contains).toList();
    List<Expr> row = sent.isEmpty() ? List.of(Expr.TRUE) : all.resolve(sent);
    return new Flow(draft.add(new Step.Compact(draft.project(all.step(), row))), sent);
  }

  /** A tree that fits the engine, whose optimizer drops the columns that nothing reads. */
  Flow whole(Node node, Set<Column> needed) {
    if (node instanceof Node.Source leaf) {
      return new Flow(Trees.position(leaf), leaf.outputs());
    }
    Set<Column> read = Trees.read(node, needed);
    return operator(node, node.inputs().stream().map(in -> whole(in, read)).toList(), needed);
  }

  Flow operator(Node node, List<Flow> inputs, Set<Column> needed) {
    Flow input = inputs.get(0);
    if (node instanceof Node.Filter filter) {
      return filter(input, filter.conjuncts());
    } else if (node instanceof Node.Extend extend) {
      List<Column> added = extend.computed().keySet().stream().filter(needed::contains).toList();
      List<Expr> row = new ArrayList<>(input.columns());
      added.forEach(column -> row.add(extend.computed().get(column)));
      return input.with(added).at(draft.project(input.step(), input.resolve(row)));
    } else if (node instanceof Node.Limit limit) {
      return input.at(draft.add(new Step.Limit(input.step(), limit.offset(), limit.count())));
    } else if (node instanceof Node.Sort sort) {
      List<Step.SortKey> keys = Node.SortKey.at(sort.keys(), input::position);
      return input.at(draft.add(new Step.Sort(input.step(), keys)));
    }
    return join((Node.Join) node, input, inputs.get(1));
  }

  Flow filter(Flow input, List<Expr> conjuncts) {
    Expr condition = input.resolve(Conjuncts.condition(conjuncts));
    return conjuncts.isEmpty()
        ? input
        : input.at(draft.add(new Step.Filter(input.step(), condition)));
  }

  private Flow join(Node.Join join, Flow left, Flow right) {
    Flow pair = left.with(right.columns());
    List<Step.JoinKey> keys =
        join.keys().stream()
            .map(
                k ->
                    new Step.JoinKey(
                        left.position(k.left()), right.position(k.right()), k.nullsEqual()))
            .toList();
    var step =
        new Step.Join(
            left.step(),
            right.step(),
            join.kind(),
            keys,
            IntStream.range(0, right.columns().size()).boxed().toList(),
            pair.resolve(Conjuncts.condition(join.residual())),
            false,
            Step.Lookup.CHEAPEST);
    Flow row =
        switch (join.kind()) {
          case INNER, LEFT, FULL -> pair;
          case SEMI, ANTI -> left;
          case MARK -> left.with(List.of(Objects.requireNonNull(join.mark())));
        };
    return row.at(draft.add(step));
  }
}
