package dev.tacitdb.planner.shape;

import static dev.tacitdb.planner.shape.ExpressionLifter.call;
import static dev.tacitdb.planner.shape.ExpressionLifter.name;
import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Words;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.jspecify.annotations.Nullable;

/** Lifts the calls that look at many rows: aggregates and window functions. */
final class AggregateLifter {
  private static final Set<String> OF_ONE =
      Words.of(
          "avg bit_and bit_or bool_and bool_or count every max min stddev stddev_pop stddev_samp sum"
              + " var_pop var_samp variance");
  private static final Set<String> OF_TWO =
      Words.of(
          "corr covar_pop covar_samp regr_avgx regr_avgy regr_count regr_intercept regr_r2"
              + " regr_slope regr_sxx regr_sxy regr_syy string_agg");
  private static final Set<String> OF_ORDERED_SETS =
      Words.of("mode percentile_cont percentile_disc");
  private static final int MAX_GROUPING_ARGUMENTS = 31;

  private final UnaryOperator<SqlNode> expressions;
  private final WindowLifter windows;

  AggregateLifter(UnaryOperator<SqlNode> expressions) {
    this.expressions = expressions;
    this.windows = new WindowLifter(expressions);
  }

  WindowLifter windows() {
    return windows;
  }

  static boolean lifts(SqlNode node) {
    return foldsGroups(node)
        || node.getKind() == SqlKind.OVER
        || (node instanceof SqlCall call
            && (WindowLifter.isWindowOnly(name(call)) || name(call).equals("grouping")));
  }

  static boolean foldsGroups(SqlNode node) {
    return node.getKind() == SqlKind.FILTER
        || node.getKind() == SqlKind.WITHIN_GROUP
        || (node instanceof SqlCall call && isAggregate(name(call)));
  }

  static boolean isDistinct(SqlCall call) {
    SqlLiteral quantifier = call.getFunctionQuantifier();
    return quantifier != null && quantifier.getValue() == SqlSelectKeyword.DISTINCT;
  }

  private static boolean isAggregate(String name) {
    return OF_ONE.contains(name) || OF_TWO.contains(name) || OF_ORDERED_SETS.contains(name);
  }

  SqlNode lift(SqlCall node) {
    if (node.getKind() == SqlKind.OVER) {
      return windowed(Written.of(node.operand(0)), node.operand(1));
    }
    Written call = Written.of(node);
    if (call.name.equals("grouping") && node.getKind() != SqlKind.FILTER) {
      return grouping(call.arguments);
    } else if (WindowLifter.isWindowOnly(call.name) && !call.withinGroup) {
      throw new Refusal(
          SqlState.WRONG_OBJECT_TYPE, "The window function " + call.name + " needs OVER");
    }
    List<SqlNode> operands = windows.forbidden(SqlState.GROUPING_ERROR, () -> operands(call));
    List<Step.SortKey> order =
        SelectItems.directions(call.order, operands.size() - call.order.size());
    SqlLiteral quantifier = call.distinct ? SqlSelectKeyword.DISTINCT.symbol(ZERO) : null;
    SqlNode result = new OpaqueAggregate(call.name, order).createCall(quantifier, ZERO, operands);
    return call.name.endsWith("count") ? Opaque.COUNTED.call(result) : result;
  }

  private SqlNode grouping(List<SqlNode> keys) {
    if (keys.isEmpty() || keys.size() > MAX_GROUPING_ARGUMENTS) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "GROUPING takes from 1 to 31 arguments");
    }
    return new OpaqueAggregate("grouping")
        .createCall(ZERO, keys.stream().map(expressions).toList());
  }

  private SqlNode windowed(Written call, SqlNode window) {
    if (call.distinct || !call.order.isEmpty()) {
      throw Refusal.unsupported("DISTINCT or ORDER BY in the call of a window function");
    } else if (!WindowLifter.isWindowOnly(call.name)) {
      return windows.lift(call.name, () -> operands(call), window);
    } else if (call.filter != null) {
      throw Refusal.unsupported("FILTER on " + call.name);
    }
    return windows.lift(call.name, () -> call.arguments.stream().map(expressions).toList(), window);
  }

  /**
   * The arguments, then the keys of the order. Aggregates skip NULLs, so FILTER becomes a CASE
   * around the value, and around the others lest they fail on a row that is left out.
   */
  private List<SqlNode> operands(Written call) {
    check(call);
    List<SqlNode> operands = new ArrayList<>();
    if (call.name.equals("count") && call.arguments.get(0).getKind() == SqlKind.ROW) {
      List<SqlNode> fields = ListLifter.fields(call.arguments.get(0));
      operands.add(Opaque.function("row key").call(fields.stream().map(expressions).toList()));
    } else if (!call.countsRows()) {
      call.arguments.forEach(argument -> operands.add(expressions.apply(argument)));
    }
    call.order.forEach(key -> operands.add(expressions.apply(SelectItems.sortValue(key))));
    if (call.filter != null) {
      if (operands.isEmpty()) {
        operands.add(call("true"));
      }
      for (int i = call.withinGroup ? operands.size() - 1 : 0; i < operands.size(); i++) {
        operands.set(
            i, call("case", expressions.apply(call.filter), operands.get(i), call("null")));
      }
    }
    return operands;
  }

  private static void check(Written call) {
    if (!isAggregate(call.name)) {
      throw Refusal.unsupported(call.name + " as an aggregate or a window function");
    } else if (call.withinGroup != OF_ORDERED_SETS.contains(call.name)) {
      throw new Refusal(
          SqlState.WRONG_OBJECT_TYPE,
          call.name + (call.withinGroup ? " takes no" : " needs") + " WITHIN GROUP");
    }
    int expected = OF_TWO.contains(call.name) ? 2 : call.name.equals("mode") ? 0 : 1;
    if (call.arguments.size() != expected
        || (call.countsRows() && !call.name.equals("count"))
        || (call.withinGroup && call.order.size() != 1)) {
      throw new Refusal(
          SqlState.UNDEFINED_FUNCTION, "There is no " + call.name + " that takes these arguments");
    }
    for (SqlNode key : call.distinct ? call.order : List.<SqlNode>of()) {
      if (call.arguments.stream().noneMatch(a -> Copies.areSame(a, SelectItems.sortValue(key)))) {
        throw new Refusal(
            SqlState.INVALID_COLUMN_REFERENCE,
            "An aggregate with DISTINCT can be ordered only by its arguments");
      }
    }
  }

  /** A call with all of its clauses but OVER. */
  private record Written(
      String name,
      boolean distinct,
      List<SqlNode> arguments,
      List<SqlNode> order,
      boolean withinGroup,
      @Nullable SqlNode filter) {
    static Written of(SqlCall node) {
      boolean filtered = node.getKind() == SqlKind.FILTER;
      SqlCall ordered = filtered ? node.operand(0) : node;
      boolean withinGroup = ordered.getKind() == SqlKind.WITHIN_GROUP;
      SqlCall call = withinGroup ? ordered.operand(0) : ordered;
      List<SqlNode> arguments = new ArrayList<>(call.getOperandList());
      List<SqlNode> order = withinGroup ? ordered.<SqlNodeList>operand(1) : List.of();
      if (!arguments.isEmpty() && arguments.get(arguments.size() - 1) instanceof SqlNodeList keys) {
        arguments.remove(arguments.size() - 1);
        order = keys;
      }

      return new Written(
          ExpressionLifter.name(call),
          isDistinct(call),
          arguments,
          order,
          withinGroup,
          filtered ? node.operand(1) : null);
    }

    boolean countsRows() {
      return arguments.size() == 1 && SelectItems.isStar(arguments.get(0));
    }
  }
}
