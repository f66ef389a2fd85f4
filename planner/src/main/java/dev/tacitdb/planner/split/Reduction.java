package dev.tacitdb.planner.split;

import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.planner.optimize.logical.Rereads;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import dev.tacitdb.protocol.plan.StepInputs;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Where the driver joins, has the engine leave out the rows of one side that can have no partner
 * among the filtered rows of the other. A subquery then fetches only what its outer rows ask for.
 */
record Reduction(Trees trees, TreeWriter writer) {
  /** The partners' keys, in a step that the engine can run. */
  private record Partners(int step, List<Node.Key> keys) {}

  Node apply(Node node) {
    if (!(node instanceof Node.Join join)
        || join.keys().isEmpty()
        || join.kind() == JoinKind.FULL
        || trees.fitsEngine(join)) {
      return node;
    }
    Node left = join.left();
    // Two fetches of an inner join have already been weighed against joining them.
    if (join.kind() == JoinKind.INNER) {
      List<Node.Key> mirrored =
          join.keys().stream()
              .map(k -> new Node.Key(/* left= */ k.right(), /* right= */ k.left(), k.nullsEqual()))
              .toList();
      left = reduced(left, join.right(), mirrored, false);
    }
    boolean outer = join.kind() != JoinKind.INNER;
    return join.withInputs(left, reduced(join.right(), join.left(), join.keys(), outer));
  }

  /** The side's columns are the keys' right ones. */
  private Node reduced(Node side, Node other, List<Node.Key> keys, boolean evenIfFetched) {
    List<Column> own = keys.stream().map(Node.Key::right).toList();
    List<Column> others = keys.stream().map(Node.Key::left).toList();
    Node target = origin(side, own);
    Node source = origin(other, others);
    if (!trees.isFetch(source) || (trees.fitsEngine(target) && !evenIfFetched)) {
      return side;
    }
    Flow rows = writer.whole(source, Set.copyOf(others));
    int step = trees.draft().project(rows.step(), rows.resolve(others));
    return isSelective(step)
        ? narrowed(target, new Partners(step, keys))
            .map(fewer -> Trees.replaced(side, target, fewer))
            .orElse(side)
        : side;
  }

  /**
   * The lowest operator below the driver's whose rows hold all the values that the columns take.
   */
  private Node origin(Node node, List<Column> columns) {
    if (trees.fitsEngine(node) || node instanceof Node.Limit) {
      return node;
    }
    List<Node> inputs = node.inputs();
    if (node instanceof Node.Join join && join.kind() != JoinKind.INNER) {
      inputs = join.kind() == JoinKind.FULL ? List.of() : List.of(join.left());
    }
    return inputs.stream()
        .filter(input -> input.columns().containsAll(columns))
        .findFirst()
        .map(input -> origin(input, columns))
        .orElse(node);
  }

  /** It must also give the same rows in every fetch, which a limit or a sweep may not. */
  private boolean isSelective(int last) {
    List<Step> steps = trees.draft().excerpt(last, trees.draft()::get).steps();
    return steps.stream().anyMatch(Step.Filter.class::isInstance)
        && steps.stream()
            .noneMatch(
                step ->
                    Rereads.mayVary(step)
                        || step instanceof Sweep
                        || step instanceof Step.Aggregate)
        && Needs.terms(steps).noneMatch(term -> Expr.isRandom(term) || Needs.engine(term));
  }

  private Optional<Node> narrowed(Node target, Partners partners) {
    Draft draft = trees.draft();
    List<Column> own = partners.keys().stream().map(Node.Key::right).toList();
    if (trees.isFetch(target)) {
      Flow rows = writer.whole(target, target.columns());
      int step = semiJoin(rows.step(), own.stream().map(rows::position).toList(), partners);
      return Optional.of(trees.leaf(step, rows.columns()));
    }
    if (!(target instanceof Node.Source leaf)) {
      return Optional.empty();
    }
    Step step = draft.get(Trees.position(leaf));
    List<Integer> inputs = StepInputs.of(step);
    if (inputs.size() != 1 || !draft.needsEngine(inputs.get(0))) {
      return Optional.empty();
    }
    List<Integer> below = new ArrayList<>();
    for (Column column : own) {
      int width = draft.types(inputs.get(0)).size();
      OptionalInt position =
          StepColumns.filterable(step, leaf.outputs().indexOf(column), width, false);
      if (position.isEmpty()) {
        return Optional.empty();
      }
      below.add(position.getAsInt());
    }
    int fewer = draft.add(StepInputs.map(step, input -> semiJoin(input, below, partners)));
    return Optional.of(trees.leaf(fewer, leaf.outputs()));
  }

  private int semiJoin(int input, List<Integer> columns, Partners partners) {
    List<Step.JoinKey> keys = new ArrayList<>();
    for (Node.Key key : partners.keys()) {
      keys.add(new Step.JoinKey(columns.get(keys.size()), keys.size(), key.nullsEqual()));
    }
    return trees
        .draft()
        .add(
            new Step.Join(
                input,
                partners.step(),
                JoinKind.SEMI,
                keys,
                List.of(),
                Expr.TRUE,
                false,
                Step.Lookup.CHEAPEST));
  }
}
