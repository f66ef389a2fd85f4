package dev.tacitdb.planner.split;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Puts off the driver's filters and projections until the engine has done all the rest of a tree.
 * What can fail stays behind any filter that was put off, since that may be its guard.
 */
final class Lifting {
  private final Trees trees;
  private final Derivations derivations;
  private final List<UnaryOperator<Node>> postponed = new ArrayList<>();
  private final Set<Column> missing = new HashSet<>();
  private boolean unfiltered;

  private Lifting(Trees trees, Derivations derivations) {
    this.trees = trees;
    this.derivations = derivations;
  }

  /** The tree with one part for the engine, at its foot. Empty if it has no such form. */
  static Optional<Node> of(Node node, Trees trees, Derivations derivations) {
    var lifting = new Lifting(trees, derivations);
    return lifting.engine(node).map(lifting::finish);
  }

  private Node finish(Node engine) {
    Node node = engine;
    for (UnaryOperator<Node> operator : postponed) {
      node = operator.apply(node);
    }
    return node;
  }

  private Optional<Node> engine(Node node) {
    if (trees.fitsEngine(node)) {
      return Optional.of(node);
    } else if (node instanceof Node.Filter filter) {
      return engine(filter.input()).map(input -> Node.filter(input, share(filter.conjuncts())));
    } else if (node instanceof Node.Extend extend) {
      return engine(extend.input()).map(input -> Node.extend(input, share(extend.computed())));
    } else if (node instanceof Node.Join join) {
      return join(join);
    } else if (node instanceof Node.Source) {
      return Optional.empty();
    }
    // A limit must see just the rows that pass, and the driver sorts those sooner.
    return engine(node.inputs().get(0))
        .filter(input -> !unfiltered && Trees.expressions(node).stream().allMatch(this::fits))
        .map(input -> node.mapInputs(old -> input));
  }

  private Optional<Node> join(Node.Join join) {
    var other = new Lifting(trees, derivations);
    Optional<Node> left = engine(join.left());
    Optional<Node> right = other.engine(join.right());
    boolean inner = join.kind() == JoinKind.INNER;
    if (left.isEmpty()
        || right.isEmpty()
        || (!inner && !other.postponed.isEmpty())
        || (join.kind() == JoinKind.FULL && !postponed.isEmpty())) {
      return Optional.empty();
    }
    postponed.addAll(other.postponed);
    missing.addAll(other.missing);
    unfiltered |= other.unfiltered;
    if (!join.keys().stream().allMatch(key -> fits(key.left()) && fits(key.right()))
        || (!inner && !join.residual().stream().allMatch(this::mayRun))) {
      return Optional.empty();
    }
    List<Expr> residual = inner ? share(join.residual()) : join.residual();
    boolean becomesProduct =
        join.keys().isEmpty() && residual.isEmpty() && !join.residual().isEmpty();
    return becomesProduct
        ? Optional.empty()
        : Optional.of(
            new Node.Join(
                join.kind(), left.get(), right.get(), join.keys(), residual, join.mark()));
  }

  /** The engine's share of a filter. */
  private List<Expr> share(List<Expr> conjuncts) {
    List<Expr> now = new ArrayList<>();
    List<Expr> later = new ArrayList<>();
    for (Expr conjunct : conjuncts) {
      if (mayRun(conjunct)) {
        now.add(conjunct);
      } else {
        new Weakening(this::fits, derivations).of(conjunct).ifPresent(now::add);
        later.add(conjunct);
        unfiltered = true;
      }
    }
    if (!later.isEmpty()) {
      postponed.add(input -> Node.filter(input, later));
    }
    return now;
  }

  private Map<Column, Expr> share(Map<Column, Expr> computed) {
    Map<Column, Expr> now = new LinkedHashMap<>();
    Map<Column, Expr> later = new LinkedHashMap<>();
    computed.forEach((column, expr) -> (mayRun(expr) ? now : later).put(column, expr));
    if (!later.isEmpty()) {
      missing.addAll(later.keySet());
      postponed.add(input -> Node.extend(input, later));
    }
    return now;
  }

  private boolean mayRun(Expr expr) {
    return fits(expr) && !(unfiltered && (Expressions.canFault(expr) || Expr.isVolatile(expr)));
  }

  private boolean fits(Expr expr) {
    return Expr.runsInEngine(expr) && !Expressions.readsAny(expr, missing);
  }
}
