package dev.tacitdb.cli.advise;

import static java.util.Map.entry;

import dev.tacitdb.planner.explain.ExprText;
import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.value.TextOutput;
import dev.tacitdb.planner.value.TypeNames;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Writes an expression over a table as SQL again, if it is fit to be stored: no row can make it
 * fail, so it refuses no write, and its constants are the same throughout the workload.
 */
record ExpressionText(Catalog.Table table, Workload.Entry statement) {
  private static final Set<Operator> INFIX =
      EnumSet.of(
          Operator.AND,
          Operator.OR,
          Operator.EQUAL,
          Operator.NOT_EQUAL,
          Operator.LESS,
          Operator.LESS_OR_EQUAL,
          Operator.GREATER,
          Operator.GREATER_OR_EQUAL,
          Operator.LIKE,
          Operator.ADD,
          Operator.SUBTRACT,
          Operator.MULTIPLY);

  /** Each takes the list of its arguments. */
  private static final Map<Operator, String> FORMS =
      Map.ofEntries(
          entry(Operator.NOT, "(NOT %s)"),
          entry(Operator.IS_NULL, "(%s IS NULL)"),
          entry(Operator.COALESCE, "coalesce(%s)"),
          entry(Operator.UPPER, "upper(%s)"),
          entry(Operator.LOWER, "lower(%s)"),
          entry(Operator.REVERSE, "reverse(%s)"),
          entry(Operator.CHAR_LENGTH, "char_length(%s)"),
          entry(Operator.SUBSTRING, "substr(%s)"),
          entry(Operator.STRPOS, "strpos(%s)"),
          entry(Operator.YEAR, "extract(year FROM %s)"),
          entry(Operator.QUARTER, "extract(quarter FROM %s)"),
          entry(Operator.MONTH, "extract(month FROM %s)"),
          entry(Operator.DAY, "extract(day FROM %s)"));

  Optional<String> of(Expr expr) {
    if (expr instanceof Expr.Column column) {
      return Optional.of(column.index())
          .filter(ordinal -> ordinal < table.columns().size())
          .map(ordinal -> Names.quoted(table.columns().get(ordinal).name()));
    } else if (expr instanceof Expr.Parameter parameter) {
      return Optional.of(parameter.index())
          .filter(statement.fixed()::contains)
          .map(index -> statement.constant(index).values().get(0))
          .map(value -> literal(value, parameter.type()));
    }
    return expr instanceof Expr.Call call && cannotFail(call) ? call(call) : Optional.empty();
  }

  private Optional<String> call(Expr.Call call) {
    List<String> arguments = new ArrayList<>();
    call.arguments().forEach(argument -> of(argument).ifPresent(arguments::add));
    if (arguments.size() < call.arguments().size()) {
      return Optional.empty();
    }
    Operator operator = call.operator();
    if (operator == Operator.CAST) {
      return Optional.of(
          "CAST(%s AS %s)".formatted(arguments.get(0), TypeNames.declared(call.type())));
    }
    return Optional.of(operator)
        .filter(INFIX::contains)
        .flatMap(ExprText::infix)
        .map(sign -> "(" + String.join(sign, arguments) + ")")
        .or(
            () ->
                Optional.ofNullable(FORMS.get(operator))
                    .map(form -> form.formatted(String.join(", ", arguments))));
  }

  /** A DECIMAL result has room for any operands, unless its type was cut to the most digits. */
  private static boolean cannotFail(Expr.Call call) {
    if (List.of(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY).contains(call.operator())) {
      return call.type().kind() == SqlType.Kind.DECIMAL
          && call.type().precision() < SqlType.MAX_DECIMAL_DIGITS;
    }
    List<Expr> operands =
        call.arguments().stream()
            .map(each -> Expressions.isConstant(each) ? each : new Expr.Column(0, each.type()))
            .toList();
    return !Expressions.canFault(new Expr.Call(call.operator(), operands, call.type()));
  }

  private static String literal(Object value, SqlType type) {
    String text = TextOutput.of(value, ZoneOffset.UTC);
    if (type.kind().isExact()) {
      return text.startsWith("-") ? "(" + text + ")" : text;
    }
    return Names.literal(text);
  }
}
