package dev.tacitdb.protocol;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** Dates and times as the engine counts them: days or microseconds, since 1970 or midnight. */
public final class Ticks {
  public static final long SECOND = 1_000_000;
  public static final long MINUTE = 60 * SECOND;
  public static final long HOUR = 60 * MINUTE;
  public static final long DAY = 24 * HOUR;

  private static final int NANOS = 1000;

  private Ticks() {}

  /** Of a LocalDate, LocalTime, LocalDateTime or Instant. Nanoseconds are rounded. */
  public static long of(Object value) {
    if (value instanceof LocalDate date) {
      return date.toEpochDay();
    }
    if (value instanceof LocalTime time) {
      return (time.toNanoOfDay() + NANOS / 2) / NANOS;
    }
    Instant instant =
        value instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) value;
    return instant.getEpochSecond() * SECOND + (instant.getNano() + NANOS / 2) / NANOS;
  }

  public static Object to(SqlType.Kind kind, long ticks) {
    return switch (kind) {
      case DATE -> LocalDate.ofEpochDay(ticks);
      case TIME -> ticks == DAY ? LocalTime.MAX : LocalTime.ofNanoOfDay(ticks * NANOS);
      case TIMESTAMP -> LocalDate.EPOCH.atStartOfDay().plus(ticks, ChronoUnit.MICROS);
      case TIMESTAMPTZ -> Instant.EPOCH.plus(ticks, ChronoUnit.MICROS);
      default -> throw new IllegalArgumentException(kind + " is no date or time");
    };
  }

  /** Microseconds as {@code 03:04:05.6}, without their sign. */
  public static String clock(long micros) {
    long fraction = Math.abs(micros % SECOND);
    return twoDigits(micros / HOUR)
        + ":"
        + twoDigits(micros / MINUTE % 60)
        + ":"
        + twoDigits(micros / SECOND % 60)
        + BigDecimal.valueOf(fraction, 6).stripTrailingZeros().toPlainString().substring(1);
  }

  private static String twoDigits(long number) {
    return (Math.abs(number) < 10 ? "0" : "") + Math.abs(number);
  }
}
