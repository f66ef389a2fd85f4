package dev.tacitdb.planner.value;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.Interval;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.Ticks;
import dev.tacitdb.protocol.plane.PlaneClock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/**
 * Converts a value to one of the types of dates and times.
 *
 * @param clock the session's zone, and the time in it
 */
record TimeConversion(SqlType type, ZonedDateTime clock) {
  private static final int MAX_YEAR = 9999;

  /** PostgreSQL rounds a half away from its own epoch. */
  private static final long YEAR_2000 = Ticks.of(LocalDate.of(2000, 1, 1).atStartOfDay());

  Object of(Object given) {
    boolean zoned = type.kind() == SqlType.Kind.TIMESTAMPTZ;
    Object value = given;
    if (given instanceof ZonedDateTime time && type.kind() != SqlType.Kind.CLOCK) {
      value = zoned ? time.toInstant() : time.toLocalDateTime();
    }
    try {
      return switch (type.kind()) {
        case DATE -> date(value);
        case TIME -> Ticks.to(type.kind(), IntervalMath.rounded(microsOfDay(value), type));
        case INTERVAL -> IntervalMath.fit(interval(value), type);
        case CLOCK -> clockOf(value);
        default ->
            timestamp(
                zoned ? instant(value).atOffset(ZoneOffset.UTC).toLocalDateTime() : local(value));
      };
    } catch (DateTimeException | ArithmeticException e) {
      throw new Refusal(SqlState.DATETIME_FIELD_OVERFLOW, "A value is out of range for " + type);
    }
  }

  private LocalDate date(Object value) {
    LocalDate date =
        value instanceof String text
            ? new DatetimeInput(text, clock, true).date()
            : local(value).toLocalDate();
    checkYear(date.getYear());
    return date;
  }

  private Object timestamp(LocalDateTime time) {
    checkYear(time.getYear());
    long ticks = IntervalMath.rounded(Ticks.of(time) - YEAR_2000, type) + YEAR_2000;
    checkYear(LocalDate.ofEpochDay(Math.floorDiv(ticks, Ticks.DAY)).getYear());
    return Ticks.to(type.kind(), ticks);
  }

  private LocalDateTime local(Object value) {
    if (value instanceof LocalDateTime time) {
      return time;
    }
    if (value instanceof LocalDate date) {
      return date.atStartOfDay();
    }
    return value instanceof Instant instant
        ? LocalDateTime.ofInstant(instant, clock.getZone())
        : new DatetimeInput(Conversion.input(value, type), clock, true).local();
  }

  private Instant instant(Object value) {
    if (value instanceof Instant instant) {
      return instant;
    }
    return value instanceof String text
        ? new DatetimeInput(text, clock, true).instant()
        : Zones.instant(local(value), clock.getZone());
  }

  private long microsOfDay(Object value) {
    if (value instanceof String text) {
      return new DatetimeInput(text, clock, false).micros();
    }
    if (value instanceof Interval interval) {
      return Math.floorMod(interval.micros(), Ticks.DAY);
    }
    return Ticks.of(value instanceof LocalTime ? value : local(value).toLocalTime());
  }

  private Interval interval(Object value) {
    if (value instanceof Interval interval) {
      return interval;
    }
    return value instanceof LocalTime
        ? new Interval(0, 0, Ticks.of(value))
        : IntervalInput.parse(Conversion.input(value, type), IntervalMath.lastField(type));
  }

  private ZonedDateTime clockOf(Object value) {
    ZoneId zone;
    if (value instanceof ZonedDateTime time) {
      zone = time.getZone();
    } else if (value instanceof Interval offset) {
      if (offset.months() != 0 || offset.days() != 0) {
        throw new Refusal(
            SqlState.INVALID_PARAMETER_VALUE, "A time zone's offset cannot have months or days");
      }
      zone = Zones.ofSeconds(offset.micros() / Ticks.SECOND);
    } else {
      zone = Zones.named(Conversion.input(value, type));
    }
    if (!PlaneClock.fits(zone)) {
      throw Refusal.unsupported("The time zone " + zone + ", which changes too often,");
    }
    return (value instanceof ZonedDateTime time ? time : clock).withZoneSameInstant(zone);
  }

  private static void checkYear(int year) {
    if (year < 1 || year > MAX_YEAR) {
      throw new Refusal(SqlState.DATETIME_FIELD_OVERFLOW, "A year must be from 1 to " + MAX_YEAR);
    }
  }
}
