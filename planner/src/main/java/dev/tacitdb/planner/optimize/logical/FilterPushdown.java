package dev.tacitdb.planner.optimize.logical;

import static dev.tacitdb.planner.optimize.logical.Expressions.canFault;
import static dev.tacitdb.planner.optimize.logical.Expressions.readsOnly;

import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Moves each conjunct to the lowest operator that has its columns, so that all filters of a table
 * end up in one Filter. Conjuncts that meet keep their order. As in PostgreSQL, a conjunct on one
 * table is not guarded by a conjunct that needs another.
 */
final class FilterPushdown {
  private FilterPushdown() {}

  static Node apply(Node node) {
    return push(node, List.of());
  }

  private static Node push(Node node, List<Expr> conjuncts) {
    if (node instanceof Node.Filter filter) {
      return push(filter.input(), Conjuncts.concat(filter.conjuncts(), conjuncts));
    } else if (node instanceof Node.Sort) {
      return node.mapInputs(input -> push(input, conjuncts));
    } else if (node instanceof Node.Extend extend) {
      Set<Column> below = extend.input().columns();
      return pushSome(node, conjuncts, conjunct -> readsOnly(conjunct, below));
    } else if (node instanceof Node.Swept swept) {
      Set<Column> below = swept.input().columns();
      return pushSome(
          node, conjuncts, conjunct -> readsOnly(conjunct, below) && swept.letsPass(conjunct));
    } else if (node instanceof Node.Aggregate aggregate && !aggregate.keys().isEmpty()) {
      Set<Column> keys = Set.copyOf(aggregate.keys());
      return pushSome(node, conjuncts, conjunct -> readsOnly(conjunct, keys));
    } else if (node instanceof Node.Union union && hasOneRowType(union)) {
      return pushIntoBranches(union, conjuncts);
    } else if (node instanceof Node.Join join) {
      return pushIntoJoin(narrow(join, conjuncts), conjuncts);
    }
    return Node.filter(node.mapInputs(FilterPushdown::apply), conjuncts);
  }

  /** Pushes the conjuncts that may pass, but never a possible fault past one that stays. */
  private static Node pushSome(Node node, List<Expr> conjuncts, Predicate<Expr> mayPass) {
    List<Expr> passed = new ArrayList<>();
    List<Expr> held = new ArrayList<>();
    for (Expr conjunct : conjuncts) {
      boolean passes = mayPass.test(conjunct) && (held.isEmpty() || !canFault(conjunct));

      (passes ? passed : held).add(conjunct);
    }
    return Node.filter(node.mapInputs(input -> push(input, passed)), held);
  }

  private static boolean hasOneRowType(Node.Union union) {
    var types = union.outputs().stream().map(Column::type).toList();
    return union.branches().stream()
        .allMatch(branch -> branch.columns().stream().map(Column::type).toList().equals(types));
  }

  private static Node pushIntoBranches(Node.Union union, List<Expr> conjuncts) {
    List<Node.Branch> branches = new ArrayList<>();
    for (Node.Branch branch : union.branches()) {
      List<Expr> renamed =
          Expressions.substitute(
              conjuncts, column -> branch.columns().get(union.outputs().indexOf(column)));
      branches.add(new Node.Branch(push(branch.input(), renamed), branch.columns()));
    }
    return new Node.Union(branches, union.outputs());
  }

  /** Drops the padding of an outer join where the conjuncts above would kill the padded rows. */
  private static Node.Join narrow(Node.Join join, List<Expr> above) {
    if (join.kind() == JoinKind.FULL && killsPadding(above, join.left())) {
      return narrow(as(JoinKind.LEFT, join), above);
    } else if (join.kind() == JoinKind.FULL && killsPadding(above, join.right())) {
      return as(JoinKind.LEFT, join.withInputs(join.right(), join.left()));
    } else if (join.kind() == JoinKind.LEFT
        && killsPadding(above, join.right())
        && join.residual().stream().noneMatch(Expr::isRandom)) {
      // Inner joins are reordered, which would leave a random test no pairs to be drawn for.
      return as(JoinKind.INNER, join);
    }
    return join;
  }

  /**
   * A conjunct that can fault keeps the join outer. The side may be a correlated subquery, whose
   * rows without a partner PostgreSQL never computes.
   */
  private static boolean killsPadding(List<Expr> conjuncts, Node side) {
    Set<Column> columns = side.columns();
    return conjuncts.stream().anyMatch(conjunct -> Expressions.rejectsNulls(conjunct, columns))
        && conjuncts.stream()
            .noneMatch(conjunct -> canFault(conjunct) && Expressions.readsAny(conjunct, columns));
  }

  private static Node.Join as(JoinKind kind, Node.Join join) {
    return new Node.Join(kind, join.left(), join.right(), join.keys(), join.residual(), null);
  }

  private static Node pushIntoJoin(Node.Join join, List<Expr> above) {
    if (join.kind() == JoinKind.FULL) {
      return Node.filter(join.mapInputs(FilterPushdown::apply), above);
    }
    boolean inner = join.kind() == JoinKind.INNER;
    var left = new Side(join.left());
    var right = new Side(join.right());
    List<Expr> residual = new ArrayList<>();
    for (Expr conjunct : inner ? Conjuncts.concat(join.residual(), above) : join.residual()) {
      boolean mayFilterLeft = inner || (join.kind() == JoinKind.SEMI && !canFault(conjunct));
      boolean tookLeft = mayFilterLeft && left.take(conjunct);
      if (!right.take(conjunct) && !tookLeft) {
        residual.add(conjunct);
      }
    }
    List<Expr> held = new ArrayList<>();
    if (inner) {
      left.takeImplied(residual);
    } else {
      above.stream().filter(conjunct -> !left.take(conjunct)).forEach(held::add);
    }
    right.takeImplied(residual);
    Node newLeft = left.push(inner ? residual : List.of());
    return Node.filter(
        new Node.Join(
            join.kind(), newLeft, right.push(residual), join.keys(), residual, join.mark()),
        held);
  }

  /** One input of a join, and the conjuncts that go down to it. */
  private static final class Side {
    private final Node node;
    private final Set<Column> columns;
    private final List<Expr> taken = new ArrayList<>();

    Side(Node node) {
      this.node = node;
      this.columns = node.columns();
    }

    boolean take(Expr conjunct) {
      return readsOnly(conjunct, columns) && taken.add(conjunct);
    }

    /** Takes what ORs over both sides imply for each table of this one. */
    void takeImplied(List<Expr> conjuncts) {
      if (!conjuncts.isEmpty()) {
        takeImplied(conjuncts, node);
      }
    }

    private void takeImplied(List<Expr> conjuncts, Node below) {
      if (below instanceof Node.Filter || below instanceof Node.Join) {
        below.inputs().forEach(input -> takeImplied(conjuncts, input));
      } else {
        Set<Column> table = below.columns();
        conjuncts.forEach(conjunct -> Conjuncts.implied(conjunct, table).ifPresent(taken::add));
      }
    }

    /** The side's rows matter only where the conjuncts of the join, too, are TRUE. */
    Node push(List<Expr> ofJoin) {
      Node narrowed =
          node instanceof Node.Join join ? narrow(join, Conjuncts.concat(taken, ofJoin)) : node;
      return FilterPushdown.push(narrowed, taken);
    }
  }
}
