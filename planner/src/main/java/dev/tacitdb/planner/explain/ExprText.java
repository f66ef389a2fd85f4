package dev.tacitdb.planner.explain;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Writes an expression much as SQL would. A secret constant is {@code $1}, as the host sees it. */
public record ExprText(List<String> columns) {
  private static final Map<Operator, String> INFIX =
      Map.ofEntries(
          entry(Operator.AND, " AND "),
          entry(Operator.OR, " OR "),
          entry(Operator.EQUAL, " = "),
          entry(Operator.NOT_EQUAL, " <> "),
          entry(Operator.LESS, " < "),
          entry(Operator.LESS_OR_EQUAL, " <= "),
          entry(Operator.GREATER, " > "),
          entry(Operator.GREATER_OR_EQUAL, " >= "),
          entry(Operator.NOT_DISTINCT, " IS NOT DISTINCT FROM "),
          entry(Operator.ADD, " + "),
          entry(Operator.SUBTRACT, " - "),
          entry(Operator.MULTIPLY, " * "),
          entry(Operator.DIVIDE, " / "),
          entry(Operator.MODULO, " % "),
          entry(Operator.LIKE, " LIKE "),
          entry(Operator.CONCAT, " || "));

  /** What stands between the operands, spaces included. Empty unless it is written so. */
  public static Optional<String> infix(Operator operator) {
    return Optional.ofNullable(INFIX.get(operator));
  }

  String of(Expr expr) {
    if (expr instanceof Expr.Column column) {
      return columns.get(column.index());
    } else if (expr instanceof Expr.Parameter parameter) {
      return "$" + (parameter.index() + 1);
    } else if (expr instanceof Expr.Constant constant) {
      return constant.type().equals(SqlType.BOOLEAN)
          ? Boolean.toString(constant.value() != 0)
          : Long.toString(constant.value());
    }
    return expr instanceof Expr.Call call ? call(call) : "NULL";
  }

  /** In parentheses, if an operator beside it could seem to take a part of it. */
  String operand(Expr expr) {
    return expr instanceof Expr.Call call && isLoose(call) ? "(" + of(expr) + ")" : of(expr);
  }

  private String call(Expr.Call call) {
    List<Expr> arguments = call.arguments();
    String infix = INFIX.get(call.operator());
    if (infix != null) {
      boolean logical = isLogical(call);
      return arguments.stream()
          .map(argument -> logical && !isLogical(argument) ? of(argument) : operand(argument))
          .collect(joining(infix));
    }
    return switch (call.operator()) {
      case NOT -> "NOT " + operand(arguments.get(0));
      case NEGATE -> "-" + operand(arguments.get(0));
      case IS_NULL -> operand(arguments.get(0)) + " IS NULL";
      case CAST, ASSIGN -> operand(arguments.get(0)) + "::" + lower(call.type().kind());
      case CASE -> cases(arguments);
      default ->
          arguments.stream()
              .map(this::of)
              .collect(joining(", ", lower(call.operator()) + "(", ")"));
    };
  }

  private String cases(List<Expr> arguments) {
    var text = new StringBuilder("CASE");
    for (int i = 0; i + 1 < arguments.size(); i += 2) {
      text.append(" WHEN ").append(of(arguments.get(i)));
      text.append(" THEN ").append(of(arguments.get(i + 1)));
    }
    return text + " ELSE " + of(arguments.get(arguments.size() - 1)) + " END";
  }

  private static boolean isLogical(Expr expr) {
    return expr instanceof Expr.Call call
        && (call.operator() == Operator.AND || call.operator() == Operator.OR);
  }

  private static boolean isLoose(Expr.Call call) {
    Operator operator = call.operator();
    return INFIX.containsKey(operator)
        || List.of(Operator.NOT, Operator.NEGATE, Operator.IS_NULL).contains(operator);
  }

  static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
