package dev.tacitdb.planner.split;

import dev.tacitdb.planner.optimize.logical.ColumnNames;
import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.planner.optimize.logical.Query;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepExpressions;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A draft's steps as trees of filters, projections, joins, sorts and limits, within which work may
 * move. Any other step is a leaf, which names its place in the draft.
 */
record Trees(Draft draft, Catalog catalog, ColumnNames names) {
  /** With each filter as low as it can go, and each projection as high. */
  Query read(int last) throws SQLException {
    List<Step> steps = draft.excerpt(last, this::stepOrLeaf).steps();
    var plan = new Plan(catalog.version(), steps, new Plan.Reply());
    return Query.pushedDown(plan, catalog, names);
  }

  private Step stepOrLeaf(int position) {
    Step step = draft.get(position);
    boolean movable =
        step instanceof Step.Join
            || step instanceof Step.Sort
            || step instanceof Step.Limit
            || ((step instanceof Step.Filter || step instanceof Step.Project)
                && StepExpressions.of(step).stream().noneMatch(Expr::isRandom));
    return movable ? step : new Step.Values(position, draft.types(position));
  }

  Node leaf(int position, List<Column> columns) {
    return new Node.Source(new Step.Values(position, draft.types(position)), columns);
  }

  static Node replaced(Node tree, Node old, Node replacement) {
    return tree.equals(old) ? replacement : tree.mapInputs(in -> replaced(in, old, replacement));
  }

  static int position(Node.Source leaf) {
    return ((Step.Values) leaf.step()).index();
  }

  boolean fitsEngine(Node node) {
    return node instanceof Node.Source leaf
        ? !draft.needsDriver(position(leaf))
        : expressions(node).stream().allMatch(Expr::runsInEngine)
            && node.inputs().stream().allMatch(this::fitsEngine);
  }

  boolean needsEngine(Node node) {
    return node instanceof Node.Source leaf
        ? draft.needsEngine(position(leaf))
        : expressions(node).stream().anyMatch(Needs::engine)
            || node.inputs().stream().anyMatch(this::needsEngine);
  }

  /** Whether the engine is to run all of it. What reads no table is left to the driver. */
  boolean isFetch(Node node) {
    return fitsEngine(node) && needsEngine(node);
  }

  /** The columns from which an operator makes the needed ones, among others that it makes. */
  static Set<Column> read(Node node, Set<Column> needed) {
    Set<Column> read = new HashSet<>(needed);
    if (node instanceof Node.Extend extend) {
      List<Expr> used = new ArrayList<>();
      extend.computed().entrySet().stream()
          .filter(entry -> needed.contains(entry.getKey()))
          .forEach(entry -> used.add(entry.getValue()));
      read.addAll(Expressions.columns(used));
    } else {
      read.addAll(Expressions.columns(expressions(node)));
    }
    return read;
  }

  static List<Expr> expressions(Node node) {
    List<Expr> expressions = new ArrayList<>();
    if (node instanceof Node.Filter filter) {
      expressions.addAll(filter.conjuncts());
    } else if (node instanceof Node.Extend extend) {
      expressions.addAll(extend.computed().values());
    } else if (node instanceof Node.Sort sort) {
      sort.keys().forEach(key -> expressions.add(key.column()));
    } else if (node instanceof Node.Join join) {
      join.keys().forEach(key -> expressions.addAll(List.of(key.left(), key.right())));
      expressions.addAll(join.residual());
    }
    return expressions;
  }
}
