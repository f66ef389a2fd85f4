package dev.tacitdb.planner.operators;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.evaluate.Ordering;
import dev.tacitdb.planner.explain.CallText;
import dev.tacitdb.planner.finish.Row;
import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.planner.value.TimeArithmetic;
import dev.tacitdb.protocol.Interval;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Sweep;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.jspecify.annotations.Nullable;

/**
 * Repeats each row for each value of generate_series, which it adds as a column.
 *
 * @param arguments the start, the stop and the stride. They have one exact type, or the stride is
 *     the interval between two timestamps. If those have a time zone, a fourth column is the zone
 * @param type the start's
 */
public record SeriesStep(int input, List<Integer> arguments, SqlType type) implements Sweep {
  private static final int ZONE = 3;

  @Override
  public Sweep over(int other, IntUnaryOperator columns) {
    return new SeriesStep(other, arguments.stream().map(columns::applyAsInt).toList(), type);
  }

  @Override
  public List<Integer> partition() {
    return List.of();
  }

  @Override
  public List<SortKey> order() {
    return List.of();
  }

  @Override
  public List<Added> added() {
    return List.of(new Added(type, arguments, false));
  }

  @Override
  public boolean commutesWithFilterOn(int column, boolean canFault) {
    return true;
  }

  @Override
  public boolean keepsRows() {
    return false;
  }

  @Override
  public boolean mayVary() {
    return false;
  }

  @Override
  public Optional<String> inEngine() {
    return Optional.empty();
  }

  @Override
  public String inDriver() {
    return "a row at a time";
  }

  @Override
  public Text text(List<String> names) {
    String call =
        "generate_series(" + new CallText(names).columns(arguments.subList(0, ZONE)) + ")";
    return new Text("Series: " + call, List.of(call));
  }

  @Override
  public Iterable<List<@Nullable Object>> rows(
      Iterable<List<@Nullable Object>> partition, Runnable checkNotCanceled) {
    return Linq4j.asEnumerable(partition).selectMany(this::repeated);
  }

  private Enumerable<List<@Nullable Object>> repeated(List<@Nullable Object> row) {
    Object start = row.get(arguments.get(0));
    Object stop = row.get(arguments.get(1));
    Object stride = row.get(arguments.get(2));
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
    return arguments.size() > ZONE && row.get(arguments.get(ZONE)) instanceof ZonedDateTime clock
        ? clock.getZone()
        : ZoneOffset.UTC;
  }
}
