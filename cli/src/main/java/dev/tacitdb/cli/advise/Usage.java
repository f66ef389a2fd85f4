package dev.tacitdb.cli.advise;

import dev.tacitdb.planner.optimize.logical.ColumnNames;
import dev.tacitdb.planner.optimize.logical.Conjuncts;
import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.planner.optimize.logical.Query;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How a statement uses one of its tables. A column's index is its ordinal.
 *
 * @param filter the table's own conjuncts
 * @param order the columns by which the filter's rows are sorted
 * @param joined those that a join equates with another table's
 * @param expressions the largest that read no other table
 */
record Usage(
    Workload.Entry entry,
    Catalog.Table table,
    List<Expr> filter,
    List<Integer> order,
    List<Integer> joined,
    List<Expr> expressions) {

  static List<Usage> of(Workload.Entry entry, Catalog catalog) throws SQLException {
    Query query =
        Query.pushedDown(
            StandIns.in(entry.reading().logical().plan(), catalog), catalog, new ColumnNames());
    List<Node> nodes = new ArrayList<>(List.of(query.root()));
    List<Expr> computed = new ArrayList<>(query.outputs());
    for (int i = 0; i < nodes.size(); i++) {
      nodes.addAll(nodes.get(i).inputs());
      computed.addAll(expressionsOf(nodes.get(i)));
    }
    List<Usage> usages = new ArrayList<>();
    for (Node node : nodes) {
      if (node instanceof Node.Scan scan) {
        var usage =
            new Usage(
                entry,
                scan.table(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
        nodes.forEach(above -> usage.note(scan, above));
        computed.forEach(expr -> usage.note(scan, expr));
        usages.add(usage);
      }
    }
    return usages;
  }

  /** What a conjunct compares with constants: by equality, or with {@code ranges} by order. */
  static Optional<Expr> compared(Expr conjunct, boolean ranges) {
    Set<Operator> operators =
        ranges
            ? Set.of(
                Operator.LESS, Operator.LESS_OR_EQUAL, Operator.GREATER, Operator.GREATER_OR_EQUAL)
            : Set.of(Operator.EQUAL);
    if (!(conjunct instanceof Expr.Call call) || !operators.contains(call.operator())) {
      return Optional.empty();
    }
    List<Expr> varying = call.arguments().stream().filter(a -> !Expressions.isConstant(a)).toList();
    return varying.size() == 1 ? Optional.of(varying.get(0)) : Optional.empty();
  }

  private static List<Expr> expressionsOf(Node node) {
    if (node instanceof Node.Filter filter) {
      return filter.conjuncts();
    } else if (node instanceof Node.Extend extend) {
      return List.copyOf(extend.computed().values());
    }
    return node instanceof Node.Join join ? join.residual() : List.of();
  }

  private void note(Node.Scan scan, Node node) {
    if (node instanceof Node.Filter above && above.input().equals(scan)) {
      filter.addAll(Expressions.substitute(above.conjuncts(), scan::byOrdinal));
    } else if (node instanceof Node.Sort sort) {
      sort.keys().stream()
          .map(Node.SortKey::column)
          .takeWhile(scan.outputs()::contains)
          .forEach(key -> order.add(scan.byOrdinal(key).index()));
    } else if (node instanceof Node.Join join) {
      join.residual().stream()
          .flatMap(conjunct -> Conjuncts.operands(Operator.EQUAL, conjunct).stream())
          .filter(scan.outputs()::contains)
          .forEach(key -> joined.add(scan.byOrdinal((Expr.Column) key).index()));
    }
  }

  private void note(Node.Scan scan, Expr expr) {
    if (expr instanceof Expr.Call call && !Expressions.isConstant(call)) {
      if (Expressions.readsOnly(call, Set.copyOf(scan.outputs()))) {
        expressions.add(Expressions.substitute(call, scan::byOrdinal));
      } else {
        call.arguments().forEach(argument -> note(scan, argument));
      }
    }
  }
}
