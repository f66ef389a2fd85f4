package dev.tacitdb.planner.value;

import dev.tacitdb.protocol.Interval;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.Ticks;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;

/** Arithmetic on timestamps and times, as the engine does it. */
public final class TimeArithmetic {
  private TimeArithmetic() {}

  /** To a LocalTime, a LocalDateTime or an Instant, whose months and days are the zone's. */
  public static Object plus(Object time, Interval interval, ZoneId zone) {
    if (time instanceof LocalTime) {
      long micros = Ticks.of(time) + interval.micros() % Ticks.DAY;
      return Ticks.to(SqlType.Kind.TIME, Math.floorMod(micros, Ticks.DAY));
    }
    if (time instanceof LocalDateTime local) {
      return local
          .plusMonths(interval.months())
          .plusDays(interval.days())
          .plus(interval.micros(), ChronoUnit.MICROS);
    }
    Instant moved = plusLocally((Instant) time, interval.months(), ChronoUnit.MONTHS, zone);
    return plusLocally(moved, interval.days(), ChronoUnit.DAYS, zone)
        .plus(interval.micros(), ChronoUnit.MICROS);
  }

  /** The difference, field by field. A day is borrowed from the earlier one's month. */
  public static Interval age(LocalDateTime late, LocalDateTime early) {
    if (late.isBefore(early)) {
      return IntervalMath.negate(age(/* late= */ early, /* early= */ late));
    }
    long time = Ticks.of(late.toLocalTime()) - Ticks.of(early.toLocalTime());
    int days = late.getDayOfMonth() - early.getDayOfMonth() - (time < 0 ? 1 : 0);
    return new Interval(
        month(late) - month(early) - (days < 0 ? 1 : 0),
        days < 0 ? days + early.toLocalDate().lengthOfMonth() : days,
        Math.floorMod(time, Ticks.DAY));
  }

  public static LocalDateTime truncate(LocalDateTime time, TimeUnit unit) {
    if (unit == TimeUnit.WEEK) {
      return time.toLocalDate().with(DayOfWeek.MONDAY).atStartOfDay();
    }
    if (unit.months() == 0) {
      return time.minus(Math.floorMod(Ticks.of(time), unit.micros()), ChronoUnit.MICROS);
    }
    // Centuries and millennia begin with a year 1, and decades with a year 0.
    int origin = unit.compareTo(TimeUnit.DECADE) > 0 ? Interval.MONTHS_PER_YEAR : 0;
    int first = month(time) - (month(time) - origin) % unit.months();
    return LocalDate.EPOCH.with(ChronoField.PROLEPTIC_MONTH, first).atStartOfDay();
  }

  /** Within a day the offset stays, even where the local time is ambiguous. */
  public static Instant truncate(Instant instant, TimeUnit unit, ZoneId zone) {
    LocalDateTime start = truncate(LocalDateTime.ofInstant(instant, zone), unit);
    return unit.compareTo(TimeUnit.DAY) < 0
        ? start.toInstant(zone.getRules().getOffset(instant))
        : Zones.instant(start, zone);
  }

  private static Instant plusLocally(Instant start, int count, ChronoUnit unit, ZoneId zone) {
    return count == 0
        ? start
        : Zones.instant(LocalDateTime.ofInstant(start, zone).plus(count, unit), zone);
  }

  private static int month(LocalDateTime time) {
    return (int) time.getLong(ChronoField.PROLEPTIC_MONTH);
  }
}
