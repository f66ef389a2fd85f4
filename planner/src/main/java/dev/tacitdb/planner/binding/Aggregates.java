package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Numbers.apply;
import static dev.tacitdb.planner.binding.Typing.convert;
import static dev.tacitdb.protocol.SqlType.MAX_DECIMAL_DIGITS;
import static dev.tacitdb.protocol.plan.Operator.DIVIDE;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step.AggregateFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Expresses an aggregate in the engine's folds, which may be over groups or over frames. */
record Aggregates(Folds folds, boolean distinct) {
  /** No relation has 10^9 slots, so a sum needs at most this many digits more than its terms. */
  private static final int ROW_COUNT_DIGITS = 9;

  /** Gives the result of one of the engine's aggregates. */
  interface Folds {
    Expr of(AggregateFunction function, List<Expr> arguments, boolean distinct, SqlType type);
  }

  Expr bind(String name, List<Expr> arguments) {
    if (arguments.isEmpty()) {
      return folds.of(AggregateFunction.COUNT_ROWS, arguments, false, SqlType.BIGINT);
    }
    Expr value = arguments.get(0);
    boolean truth = value.type().equals(SqlType.BOOLEAN);
    boolean whole = value.type().kind().isInteger();
    Expr result =
        switch (name) {
          case "count" -> count(distinct ? Intervals.key(value) : value);
          case "sum" -> Intervals.is(value) ? intervalSum(value) : sum(value);
          case "avg" -> average(value);
          case "total" -> total(value);
          case "sum for avg" -> sumForAverage(value);
          case "avg of totals" -> mean(total(value), total(arguments.get(1)), value.type());
          case "min" -> truth ? null : oneOf(AggregateFunction.MIN, value);
          case "max" -> truth ? null : oneOf(AggregateFunction.MAX, value);
          case "bool_and", "every" -> truth ? oneOf(AggregateFunction.MIN, value) : null;
          case "bool_or" -> truth ? oneOf(AggregateFunction.MAX, value) : null;
          case "bit_and" -> whole ? oneOf(AggregateFunction.BIT_AND, value) : null;
          case "bit_or" -> whole ? oneOf(AggregateFunction.BIT_OR, value) : null;
          case "any_value" -> oneOf(AggregateFunction.ANY_VALUE, value);
          case "string_agg" -> joined(arguments);
          default -> new Statistics(this).bind(name, arguments);
        };
    if (result == null) {
      throw Typing.undefined(name, arguments.toArray(Expr[]::new));
    }
    return result;
  }

  Expr count(Expr value) {
    return folds.of(AggregateFunction.COUNT, List.of(value), distinct, SqlType.BIGINT);
  }

  Expr sum(Expr value) {
    SqlType type = Numbers.number("sum", value).type();
    SqlType total =
        switch (type.kind()) {
          case SMALLINT, INTEGER -> SqlType.BIGINT;
          case BIGINT -> SqlType.decimal(MAX_DECIMAL_DIGITS, 0);
          case DECIMAL -> Types.decimal(Types.wholeDigits(type) + ROW_COUNT_DIGITS, type.scale());
          default -> type;
        };
    return folds.of(AggregateFunction.SUM, List.of(value), distinct, total);
  }

  Expr average(Expr value) {
    return mean(sumForAverage(value), count(value), value.type());
  }

  private Expr sumForAverage(Expr value) {
    if (Intervals.is(value)) {
      return intervalSum(value);
    }
    boolean real = Numbers.number("avg", value).type().kind().isFloat();
    return sum(real ? convert(value, SqlType.DOUBLE) : value);
  }

  /** With no rows the sum is NULL, so the count of zero divides nothing. */
  private static Expr mean(Expr sum, Expr count, SqlType bound) {
    if (Intervals.is(sum)) {
      return Intervals.divided(sum, count);
    } else if (sum.type().kind().isFloat()) {
      return apply(DIVIDE, sum, count);
    }
    int scale = Math.max(bound.scale(), Numbers.QUOTIENT_SCALE);
    return Typing.call(DIVIDE, Types.decimal(Types.wholeDigits(bound), scale), sum, count);
  }

  /** A sum of sums, whose type has room for it already. */
  private Expr total(Expr sums) {
    return Intervals.is(sums)
        ? intervalSum(sums)
        : folds.of(AggregateFunction.SUM, List.of(sums), false, sums.type());
  }

  private Expr intervalSum(Expr value) {
    if (distinct) {
      throw Refusal.unsupported("A sum or an average of DISTINCT intervals");
    }
    return Intervals.ofParts(Intervals.parts(value).stream().map(this::sum).toList());
  }

  private @Nullable Expr joined(List<Expr> arguments) {
    if (arguments.get(0).type().equals(SqlType.BYTEA)) {
      throw Refusal.unsupported("string_agg of BYTEA");
    }
    if (!arguments.stream().allMatch(argument -> argument.type().kind().isText())) {
      return null;
    }
    List<Expr> texts = arguments.stream().map(text -> convert(text, SqlType.TEXT)).toList();
    return folds.of(AggregateFunction.STRING_AGG, texts, distinct, SqlType.TEXT);
  }

  private Expr oneOf(AggregateFunction function, Expr value) {
    return folds.of(function, List.of(value), false, value.type());
  }
}
