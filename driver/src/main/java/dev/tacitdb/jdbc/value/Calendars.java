package dev.tacitdb.jdbc.value;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Between {@code java.sql}'s instants and Tacit's dates and timestamps, which have no zone. The
 * wall-clock fields are kept, as read in a calendar's zone or, with none, the JVM's.
 */
public final class Calendars {
  private Calendars() {}

  public static Timestamp toTimestamp(LocalDateTime time, @Nullable Calendar zone) {
    Calendar fields = calendar(zone);
    fields.set(
        time.getYear(),
        time.getMonthValue() - 1,
        time.getDayOfMonth(),
        time.getHour(),
        time.getMinute(),
        time.getSecond());
    var timestamp = new Timestamp(fields.getTimeInMillis());
    timestamp.setNanos(time.getNano());
    return timestamp;
  }

  public static Date toDate(LocalDate date, @Nullable Calendar zone) {
    return new Date(toTimestamp(date.atStartOfDay(), zone).getTime());
  }

  /** With its offset, which counts only where it meets a TIMESTAMPTZ. */
  public static ZonedDateTime fromTimestamp(Timestamp timestamp, @Nullable Calendar zone) {
    int offsetMillis = calendar(zone).getTimeZone().getOffset(timestamp.getTime());
    return wallClock(timestamp.getTime(), zone)
        .withNano(timestamp.getNanos())
        .atZone(ZoneOffset.ofTotalSeconds(offsetMillis / 1000));
  }

  public static LocalTime fromTime(Time time, @Nullable Calendar zone) {
    return fromTimestamp(new Timestamp(time.getTime()), zone).toLocalTime();
  }

  public static LocalDate fromDate(Date date, @Nullable Calendar zone) {
    return wallClock(date.getTime(), zone).toLocalDate();
  }

  private static LocalDateTime wallClock(long epochMillis, @Nullable Calendar zone) {
    Calendar fields = calendar(zone);
    fields.setTimeInMillis(epochMillis);
    int year = fields.get(Calendar.YEAR);
    // Days are added, because the old calendar has leap days that the new one lacks.
    return LocalDate.of(
            fields.get(Calendar.ERA) == GregorianCalendar.AD ? year : 1 - year,
            fields.get(Calendar.MONTH) + 1,
            1)
        .plusDays(fields.get(Calendar.DAY_OF_MONTH) - 1L)
        .atTime(
            fields.get(Calendar.HOUR_OF_DAY),
            fields.get(Calendar.MINUTE),
            fields.get(Calendar.SECOND));
  }

  private static Calendar calendar(@Nullable Calendar zone) {
    var calendar = new GregorianCalendar(zone == null ? TimeZone.getDefault() : zone.getTimeZone());
    calendar.clear();
    return calendar;
  }
}
