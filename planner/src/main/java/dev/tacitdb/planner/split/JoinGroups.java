package dev.tacitdb.planner.split;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Orders inner joins so that inputs which the engine could join meet first, and no product is
 * formed without need. Within such a group, those that need no help of the driver come first.
 */
final class JoinGroups {
  private final Trees trees;
  private final Predicate<Node> liftable;
  private final List<Node> members = new ArrayList<>();
  private final List<Expr> conjuncts = new ArrayList<>();

  private JoinGroups(Trees trees, Predicate<Node> liftable) {
    this.trees = trees;
    this.liftable = liftable;
  }

  /** The tree's joins have no keys yet. */
  static Node apply(Node node, Trees trees, Predicate<Node> liftable) {
    if (trees.fitsEngine(node)) {
      return node;
    } else if (!isInner(node)) {
      return node.mapInputs(input -> apply(input, trees, liftable));
    }
    var groups = new JoinGroups(trees, liftable);
    groups.gather(node);
    return groups.order();
  }

  private static boolean isInner(Node node) {
    return node instanceof Node.Join join && join.kind() == JoinKind.INNER;
  }

  private void gather(Node node) {
    if (isInner(node)) {
      node.inputs().forEach(this::gather);
      conjuncts.addAll(((Node.Join) node).residual());
    } else {
      members.add(apply(node, trees, liftable));
    }
  }

  private Node order() {
    List<Node> groups = new ArrayList<>();
    List<Node> joinable = new ArrayList<>();
    members.forEach(member -> (liftable.test(member) ? joinable : groups).add(member));
    joinable.sort(Comparator.comparing(member -> !trees.fitsEngine(member)));
    while (!joinable.isEmpty()) {
      groups.add(grow(joinable.remove(0), joinable, Expr::runsInEngine));
    }
    Node all = grow(groups.remove(0), groups, conjunct -> true);
    while (!groups.isEmpty()) {
      all = grow(join(all, groups.remove(0)), groups, conjunct -> true);
    }
    return all;
  }

  /** Joins on each candidate that a suitable conjunct links to the tree, and takes it out. */
  private Node grow(Node start, List<Node> candidates, Predicate<Expr> suits) {
    Node tree = start;
    for (Optional<Node> next = linked(tree, candidates, suits);
        next.isPresent();
        next = linked(tree, candidates, suits)) {
      candidates.remove(next.get());
      tree = join(tree, next.get());
    }
    return tree;
  }

  private Optional<Node> linked(Node tree, List<Node> candidates, Predicate<Expr> suits) {
    return candidates.stream().filter(c -> between(tree, c).stream().anyMatch(suits)).findFirst();
  }

  private Node join(Node left, Node right) {
    List<Expr> residual = between(left, right);
    conjuncts.removeAll(residual);
    return new Node.Join(JoinKind.INNER, left, right, List.of(), residual, null);
  }

  private List<Expr> between(Node left, Node right) {
    Set<Column> both = left.columns();
    both.addAll(right.columns());
    return conjuncts.stream().filter(conjunct -> Expressions.readsOnly(conjunct, both)).toList();
  }
}
