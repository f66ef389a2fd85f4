package dev.tacitdb.planner.finish;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.evaluate.Ordering;
import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.planner.value.TimeArithmetic;
import dev.tacitdb.protocol.Interval;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Step;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.jspecify.annotations.Nullable;

/** generate_series, of exact numbers or of timestamps. */
record Series(Step.Series step, SqlType type) {
  Enumerable<List<@Nullable Object>> rows(List<@Nullable Object> row) {
    Object start = row.get(step.start());
    Object stop = row.get(step.stop());
    Object stride = row.get(step.stride());
    if (start == null || stop == null || stride == null) {
      return Linq4j.emptyEnumerable();
    }
    // A number is not checked here, since the one past the stop need not fit the type.
    UnaryOperator<Object> next =
        stride instanceof Interval interval
            ? time -> TimeArithmetic.plus(time, interval, zone(row))
            : number -> Ordering.exact(number).add(Ordering.exact(stride));
    int direction = Integer.signum(Ordering.compare(next.apply(start), start));
    if (direction == 0) {
      throw new Refusal(SqlState.INVALID_PARAMETER_VALUE, "The step of a series cannot be zero");
    }
    Iterable<List<@Nullable Object>> rows =
        () ->
            Stream.iterate(
                    start,
                    value -> Integer.signum(Ordering.compare(value, stop)) != direction,
                    next)
                .map(value -> Row.concat(row, List.of(Conversion.to(type, value))))
                .iterator();
    return Linq4j.asEnumerable(rows);
  }

  private ZoneId zone(List<@Nullable Object> row) {
    int column = step.stride() + 1;
    return column < row.size() && row.get(column) instanceof ZonedDateTime clock
        ? clock.getZone()
        : ZoneOffset.UTC;
  }
}
