package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Comparisons.choose;
import static dev.tacitdb.planner.binding.Comparisons.compare;
import static dev.tacitdb.planner.binding.Comparisons.isNull;
import static dev.tacitdb.planner.binding.Numbers.apply;
import static dev.tacitdb.planner.binding.Numbers.integer;
import static dev.tacitdb.planner.binding.Typing.convert;
import static dev.tacitdb.protocol.SqlType.MAX_DECIMAL_DIGITS;
import static dev.tacitdb.protocol.plan.Operator.DIVIDE;
import static dev.tacitdb.protocol.plan.Operator.EQUAL;
import static dev.tacitdb.protocol.plan.Operator.MULTIPLY;
import static dev.tacitdb.protocol.plan.Operator.SUBTRACT;

import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step.AggregateFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Variances, covariances and regressions. None subtracts sums of floats, which would cancel. */
record Statistics(Aggregates aggregates) {
  /** Up to these sizes the square of a sum fits an exact number, for any likely count of rows. */
  private static final int EXACT_WHOLE_DIGITS = 10;

  private static final int EXACT_DIGITS = 15;
  private static final int WIDE_VARIANCE_SCALE = 10;

  /** Null if an argument is no number. */
  @Nullable Expr bind(String name, List<Expr> arguments) {
    if (!arguments.stream().allMatch(argument -> Types.isNumber(argument.type()))) {
      return null;
    }
    return arguments.size() == 1
        ? spread(arguments.get(0), name.endsWith("_pop") ? 0 : 1, name.startsWith("stddev"))
        : ofPairs(
            name,
            paired(arguments.get(0), arguments.get(1)),
            paired(arguments.get(1), arguments.get(0)));
  }

  private Expr spread(Expr value, int lostDegrees, boolean root) {
    SqlType type = value.type();
    int whole = type.kind().isExact() ? Types.wholeDigits(type) : Integer.MAX_VALUE;
    if (whole <= EXACT_WHOLE_DIGITS && whole + type.scale() <= EXACT_DIGITS) {
      Expr variance =
          exactVariance(convert(value, Types.decimal(whole, type.scale())), lostDegrees);
      return root ? Mathematics.sqrt(variance) : variance;
    }
    Expr x = convert(value, SqlType.DOUBLE);
    Expr variance = perRow(coMoment(x, x), aggregates.count(x), lostDegrees);
    Expr result = root ? Mathematics.sqrt(variance) : variance;
    int scale = root ? Numbers.QUOTIENT_SCALE : WIDE_VARIANCE_SCALE;
    return type.kind().isExact()
        ? convert(result, SqlType.decimal(MAX_DECIMAL_DIGITS, scale))
        : result;
  }

  private Expr exactVariance(Expr x, int lostDegrees) {
    Expr count = aggregates.count(x);
    Expr sum = aggregates.sum(x);
    Expr squares = aggregates.sum(apply(MULTIPLY, x, x));
    Expr spread = apply(SUBTRACT, apply(MULTIPLY, count, squares), apply(MULTIPLY, sum, sum));
    return quotient(spread, apply(MULTIPLY, count, apply(SUBTRACT, count, integer(lostDegrees))));
  }

  private Expr ofPairs(String name, Expr y, Expr x) {
    Expr count = aggregates.count(x);
    Expr xx = coMoment(x, x);
    Expr yy = coMoment(y, y);
    Expr xy = coMoment(x, y);
    return switch (name) {
      case "regr_count" -> count;
      case "regr_avgx" -> aggregates.average(x);
      case "regr_avgy" -> aggregates.average(y);
      case "regr_sxx" -> xx;
      case "regr_syy" -> yy;
      case "regr_sxy" -> xy;
      case "covar_pop" -> perRow(xy, count, 0);
      case "covar_samp" -> perRow(xy, count, 1);
      case "corr" -> quotient(xy, Mathematics.sqrt(apply(MULTIPLY, xx, yy)));
      case "regr_slope" -> quotient(xy, xx);
      case "regr_intercept" ->
          apply(
              SUBTRACT,
              aggregates.average(y),
              apply(MULTIPLY, aggregates.average(x), quotient(xy, xx)));
      default ->
          choose(
              compare(EQUAL, yy, integer(0)),
              quotient(xx, xx),
              quotient(apply(MULTIPLY, xy, xy), apply(MULTIPLY, xx, yy)));
    };
  }

  /** As a double, which is NULL also where the other value is. */
  private static Expr paired(Expr value, Expr other) {
    return choose(isNull(other), new Expr.Null(SqlType.DOUBLE), convert(value, SqlType.DOUBLE));
  }

  private Expr coMoment(Expr x, Expr y) {
    return aggregates.folds().of(AggregateFunction.CO_MOMENT, List.of(x, y), false, SqlType.DOUBLE);
  }

  private static Expr perRow(Expr total, Expr count, int lostDegrees) {
    return quotient(total, apply(SUBTRACT, count, integer(lostDegrees)));
  }

  /** NULL where the divisor is zero. */
  private static Expr quotient(Expr dividend, Expr divisor) {
    Expr quotient = apply(DIVIDE, dividend, divisor);
    return choose(compare(EQUAL, divisor, integer(0)), new Expr.Null(quotient.type()), quotient);
  }
}
