package dev.tacitdb.planner.optimize.logical;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Call;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where an expression at or above a join only tests one table's text, the test is made at that
 * table. Its answer then goes through the compactions and joins, and the text need not.
 */
final class EarlyTests {
  /** With these, no row can fail that the join would have dropped. */
  private static final Set<Operator> HARMLESS =
      EnumSet.of(
          Operator.AND,
          Operator.OR,
          Operator.NOT,
          Operator.IS_NULL,
          Operator.EQUAL,
          Operator.NOT_EQUAL,
          Operator.LESS,
          Operator.LESS_OR_EQUAL,
          Operator.GREATER,
          Operator.GREATER_OR_EQUAL,
          Operator.LIKE);

  private final ColumnNames names;

  /** The tables below the operator that no join pads with NULLs, and the tests for each. */
  private final IdentityHashMap<Node, Map<Expr, Column>> tests = new IdentityHashMap<>();

  private final Map<Column, Node> owners = new LinkedHashMap<>();

  private EarlyTests(ColumnNames names, Node join) {
    this.names = names;
    findTables(join);
  }

  static Node apply(Node node, ColumnNames names) {
    if (node instanceof Node.Join join && join.kind() == JoinKind.INNER) {
      var early = new EarlyTests(names, join);
      List<Expr> residual = join.residual().stream().map(early::replace).toList();
      return early.addTests(
          new Node.Join(join.kind(), join.left(), join.right(), join.keys(), residual, null));
    } else if (node instanceof Node.Extend extend && extend.input() instanceof Node.Join join) {
      var early = new EarlyTests(names, join);
      Map<Column, Expr> computed = new LinkedHashMap<>(extend.computed());
      computed.replaceAll((column, expr) -> early.replace(expr));
      return new Node.Extend(early.addTests(join), computed);
    }
    return node;
  }

  private void findTables(Node node) {
    if (node instanceof Node.Join join) {
      if (join.kind() != JoinKind.FULL) {
        findTables(join.left());
      }
      if (join.kind() == JoinKind.INNER) {
        findTables(join.right());
      }
    } else if (isObliviousTable(node)) {
      tests.put(node, new LinkedHashMap<>());
      node.columns().forEach(column -> owners.put(column, node));
    }
  }

  private static boolean isObliviousTable(Node node) {
    return node instanceof Node.Scan scan
        ? !scan.table().options().encrypted()
        : (node instanceof Node.Filter || node instanceof Node.Extend)
            && isObliviousTable(node.inputs().get(0));
  }

  private Expr replace(Expr expr) {
    if (!(expr instanceof Call call)) {
      return expr;
    }
    List<Column> read = List.copyOf(Expressions.columns(call));
    Node table = read.isEmpty() ? null : owners.get(read.get(0));
    Map<Expr, Column> known = table == null ? null : tests.get(table);
    if (known != null && isTestOf(table, call) && readsText(call)) {
      return known.computeIfAbsent(call, test -> names.fresh(SqlType.BOOLEAN));
    }
    return new Call(
        call.operator(), gathered(call).stream().map(this::replace).toList(), call.type());
  }

  /**
   * The operands of an AND or an OR, with each table's tests as one, unless their order matters.
   */
  private List<Expr> gathered(Call call) {
    if ((call.operator() != Operator.AND && call.operator() != Operator.OR)
        || Expressions.canFault(call)) {
      return call.arguments();
    }
    List<Expr> operands = new ArrayList<>(Conjuncts.operands(call.operator(), call));
    for (Node table : Expressions.columns(call).stream().map(owners::get).distinct().toList()) {
      List<Expr> own = operands.stream().filter(operand -> isTestOf(table, operand)).toList();
      var together = new Call(call.operator(), own, SqlType.BOOLEAN);
      if (own.size() > 1 && readsText(together)) {
        operands.removeAll(own);
        operands.add(0, together);
      }
    }
    return operands;
  }

  @SuppressWarnings("ReferenceEquality") // Two scans of one table are two tables here.
  private boolean isTestOf(@Nullable Node table, Expr expr) {
    if (expr instanceof Call call) {
      return HARMLESS.contains(call.operator())
          && (call.operator() != Operator.LIKE || !Expressions.canFault(call))
          && call.arguments().stream().allMatch(argument -> isTestOf(table, argument));
    }
    return table != null && (!(expr instanceof Column) || owners.get(expr) == table);
  }

  private static boolean readsText(Expr expr) {
    return Expressions.columns(expr).stream().anyMatch(column -> column.type().words() == 0);
  }

  private Node addTests(Node node) {
    Map<Expr, Column> own = tests.get(node);
    if (own == null) {
      return node instanceof Node.Join ? node.mapInputs(this::addTests) : node;
    }
    Map<Column, Expr> computed = new LinkedHashMap<>();
    own.forEach((test, column) -> computed.put(column, test));
    return Node.extend(node, computed);
  }
}
