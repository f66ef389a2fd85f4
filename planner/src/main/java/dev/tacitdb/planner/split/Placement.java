package dev.tacitdb.planner.split;

import dev.tacitdb.planner.optimize.logical.JoinKeys;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.planner.optimize.logical.Selectivity;
import dev.tacitdb.protocol.plan.Expr.Column;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Chooses where a tree is split. At each join that could run in either place, it weighs one fetch
 * of the joined rows against a fetch of each side.
 *
 * @param fetching the price of fetching some columns of a tree that the engine can run
 */
record Placement(
    Trees trees, Derivations derivations, BiFunction<Node, Set<Column>, Price> fetching) {
  /** A tree with the same rows, whose largest parts that fit the engine are to be fetched. */
  Node of(Node tree, Set<Column> needed) {
    Node grouped = JoinGroups.apply(tree, trees, member -> lifted(member).isPresent());
    return cheapest(grouped.rewrite(new JoinKeys(trees.names())::extract), needed);
  }

  private Optional<Node> lifted(Node node) {
    return Lifting.of(node, trees, derivations);
  }

  private Node cheapest(Node node, Set<Column> needed) {
    if (trees.fitsEngine(node) || !trees.needsEngine(node)) {
      return node;
    }
    Optional<Node> together = lifted(node);
    if (together.isPresent() && !hasDoubtfulJoin(node)) {
      return together.get();
    }
    Node apart = node.mapInputs(input -> cheapest(input, Trees.read(node, needed)));
    return together
        .filter(tree -> price(tree, needed).nanos() <= price(apart, needed).nanos())
        .orElse(apart);
  }

  private boolean hasDoubtfulJoin(Node node) {
    return !trees.fitsEngine(node)
        && (node instanceof Node.Join || node.inputs().stream().anyMatch(this::hasDoubtfulJoin));
  }

  private Price price(Node node, Set<Column> needed) {
    if (trees.isFetch(node)) {
      return fetching.apply(node, needed);
    }
    List<Price> inputs =
        node.inputs().stream().map(input -> price(input, Trees.read(node, needed))).toList();
    if (node instanceof Node.Join join) {
      return inputs.get(0).joined(inputs.get(1), !join.keys().isEmpty());
    }
    double kept = node instanceof Node.Filter filter ? Selectivity.of(filter.conjuncts()) : 1;
    return inputs.isEmpty() ? Price.ONE_ROW : inputs.get(0).through(kept);
  }
}
