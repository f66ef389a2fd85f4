package dev.tacitdb.planner.finish;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.evaluate.Ordering;
import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.message.Fault;
import dev.tacitdb.protocol.plan.Step.AggregateFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate other than string_agg, as a state for each row and a way to merge two. The state of
 * no rows is null.
 *
 * @param arguments columns
 */
record Fold(AggregateFunction function, List<Integer> arguments, SqlType type) {
  /** Merged as by Chan, Golub and LeVeque, which loses no digits to a large mean. */
  private record Moment(double count, double meanX, double meanY, double sum) {
    Moment with(Moment other) {
      double share = other.count / (count + other.count);
      double stepX = other.meanX - meanX;
      double stepY = other.meanY - meanY;
      return new Moment(
          count + other.count,
          meanX + stepX * share,
          meanY + stepY * share,
          sum + other.sum + stepX * stepY * count * share);
    }
  }

  @Nullable Object of(List<@Nullable Object> row) {
    Object value = function == AggregateFunction.COUNT_ROWS ? row : row.get(arguments.get(0));
    if (value == null) {
      return null;
    }
    return switch (function) {
      case COUNT_ROWS, COUNT -> 1L;
      case SUM -> type.kind().isFloat() ? value : Ordering.exact(value);
      case CO_MOMENT ->
          row.get(arguments.get(1)) instanceof Double y
              ? new Moment(1, (Double) value, y, 0 * (Double) value * y)
              : null;
      default -> value;
    };
  }

  @Nullable Object merge(@Nullable Object a, @Nullable Object b) {
    if (a == null || b == null) {
      return a == null ? b : a;
    }
    return switch (function) {
      case COUNT_ROWS, COUNT -> (Long) a + (Long) b;
      case SUM -> sum((Number) a, (Number) b);
      case MIN -> Ordering.compare(a, b) <= 0 ? a : b;
      case MAX -> Ordering.compare(a, b) >= 0 ? a : b;
      case BIT_AND -> ((Number) a).longValue() & ((Number) b).longValue();
      case BIT_OR -> ((Number) a).longValue() | ((Number) b).longValue();
      case CO_MOMENT -> ((Moment) a).with((Moment) b);
      case ANY_VALUE -> a;
      case STRING_AGG -> throw new IllegalStateException("string_agg is no fold");
    };
  }

  @Nullable Object result(@Nullable Object state) {
    if (state == null) {
      boolean counts =
          function == AggregateFunction.COUNT_ROWS || function == AggregateFunction.COUNT;
      return counts ? 0L : null;
    }
    return Conversion.to(type, state instanceof Moment moment ? moment.sum() : state);
  }

  private Object sum(Number a, Number b) {
    if (!type.kind().isFloat()) {
      return Ordering.exact(a).add(Ordering.exact(b));
    }
    double sum = a.doubleValue() + b.doubleValue();
    if (Double.isInfinite(sum)
        && Double.isFinite(a.doubleValue())
        && Double.isFinite(b.doubleValue())) {
      throw Refusal.of(Fault.NUMBER_OUT_OF_RANGE);
    }
    return Conversion.to(type, sum);
  }
}
