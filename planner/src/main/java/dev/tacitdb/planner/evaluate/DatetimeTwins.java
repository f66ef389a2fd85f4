package dev.tacitdb.planner.evaluate;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.format.TimeFormat;
import dev.tacitdb.planner.format.TimeReader;
import dev.tacitdb.planner.value.IntervalMath;
import dev.tacitdb.planner.value.TimeArithmetic;
import dev.tacitdb.planner.value.TimeUnit;
import dev.tacitdb.protocol.Interval;
import dev.tacitdb.protocol.Ticks;
import dev.tacitdb.protocol.message.Fault;
import dev.tacitdb.protocol.plan.Operator;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalField;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Functions of dates, times and intervals. */
final class DatetimeTwins {
  private DatetimeTwins() {}

  static @Nullable Twin of(Operator operator) {
    Function<Operands, Object> function = unchecked(operator);
    return function == null ? null : operands -> checked(function, operands);
  }

  /** ADD, SUBTRACT and the like, where the first operand is no number. */
  static Object arithmetic(Operator operator, Operands operands) {
    return checked(
        o -> o.value(0) instanceof Interval ? ofInterval(operator, o) : ofTime(operator, o),
        operands);
  }

  private static @Nullable Function<Operands, Object> unchecked(Operator operator) {
    return switch (operator) {
      case YEAR -> field(ChronoField.YEAR);
      case QUARTER -> field(IsoFields.QUARTER_OF_YEAR);
      case MONTH -> field(ChronoField.MONTH_OF_YEAR);
      case DAY -> field(ChronoField.DAY_OF_MONTH);
      case DAY_OF_WEEK -> o -> time(o).get(ChronoField.DAY_OF_WEEK) % 7;
      case DAY_OF_YEAR -> field(ChronoField.DAY_OF_YEAR);
      case WEEK -> field(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case ISO_YEAR -> field(IsoFields.WEEK_BASED_YEAR);
      case HOUR -> o -> microsOfDay(o) / Ticks.HOUR;
      case MINUTE -> o -> microsOfDay(o) / Ticks.MINUTE % 60;
      case MICROSECOND -> o -> microsOfDay(o) % Ticks.MINUTE;
      case MAKE_DATE -> o -> LocalDate.of(whole(o, 0), whole(o, 1), whole(o, 2));
      case MAKE_INTERVAL ->
          o -> new Interval(whole(o, 0), whole(o, 1), o.exact(2).longValueExact());
      case INTERVAL_MONTHS -> o -> interval(o, 0).months();
      case INTERVAL_DAYS -> o -> interval(o, 0).days();
      case INTERVAL_MICROS -> o -> interval(o, 0).micros();
      case ADD_INTERVAL -> o -> TimeArithmetic.plus(o.value(0), interval(o, 1), zone(o));
      case AGE -> o -> TimeArithmetic.age((LocalDateTime) o.value(0), (LocalDateTime) o.value(1));
      case JUSTIFY_DAYS -> o -> IntervalMath.justifyDays(interval(o, 0));
      case JUSTIFY_HOURS -> o -> IntervalMath.justifyHours(interval(o, 0));
      case JUSTIFY_INTERVAL -> o -> IntervalMath.justify(interval(o, 0));
      case TRUNCATE_TIME -> DatetimeTwins::truncate;
      case TO_CHAR -> o -> TimeFormat.write(o.value(0), o.text(1), zone(o));
      case PARSE_TIME -> o -> TimeReader.read(o.text(0), o.text(1), zone(o));
      default -> null;
    };
  }

  private static Object checked(Function<Operands, Object> function, Operands operands) {
    try {
      return function.apply(operands);
    } catch (DateTimeException | ArithmeticException e) {
      throw Refusal.of(Fault.DATETIME_OUT_OF_RANGE);
    }
  }

  private static Object ofTime(Operator operator, Operands operands) {
    Temporal time = time(operands);
    if (operands.value(1) instanceof Temporal earlier) {
      long ticks = Ticks.of(time) - Ticks.of(earlier);
      return time instanceof LocalDate
          ? ticks
          : IntervalMath.justifyHours(new Interval(0, 0, ticks));
    }
    long amount = operands.integer(1);
    ChronoUnit unit = time instanceof LocalDate ? ChronoUnit.DAYS : ChronoUnit.MICROS;
    return operator == Operator.ADD ? time.plus(amount, unit) : time.minus(amount, unit);
  }

  private static Interval ofInterval(Operator operator, Operands operands) {
    Interval left = interval(operands, 0);
    if (operator == Operator.DIVIDE && operands.exact(1).signum() == 0) {
      throw Refusal.of(Fault.DIVISION_BY_ZERO);
    }
    return switch (operator) {
      case ADD -> IntervalMath.plus(left, interval(operands, 1));
      case SUBTRACT -> IntervalMath.plus(left, IntervalMath.negate(interval(operands, 1)));
      case MULTIPLY -> IntervalMath.scale(left, operands.exact(1), BigDecimal.ONE);
      default -> IntervalMath.scale(left, BigDecimal.ONE, operands.exact(1));
    };
  }

  @SuppressWarnings("EnumOrdinal") // A plan names the unit by its ordinal.
  private static Object truncate(Operands operands) {
    TimeUnit unit = TimeUnit.values()[whole(operands, 1)];
    Object value = operands.value(0);
    if (value instanceof Instant instant) {
      return TimeArithmetic.truncate(instant, unit, zone(operands));
    }
    return value instanceof Interval interval
        ? IntervalMath.truncate(interval, unit)
        : TimeArithmetic.truncate((LocalDateTime) value, unit);
  }

  private static Function<Operands, Object> field(TemporalField field) {
    return operands -> time(operands).get(field);
  }

  private static long microsOfDay(Operands operands) {
    Temporal time = time(operands);
    return Ticks.of(time instanceof LocalDateTime local ? local.toLocalTime() : time);
  }

  private static Temporal time(Operands operands) {
    return (Temporal) operands.value(0);
  }

  private static Interval interval(Operands operands, int index) {
    return (Interval) operands.value(index);
  }

  private static int whole(Operands operands, int index) {
    return operands.exact(index).intValueExact();
  }

  /** A call that needs a zone has a clock as its third operand. */
  private static ZoneId zone(Operands operands) {
    return operands.size() > 2 ? ((ZonedDateTime) operands.value(2)).getZone() : ZoneOffset.UTC;
  }
}
