package dev.tacitdb.jdbc.value;

import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.protocol.Interval;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * A value as each of Java's classes of dates and times.
 *
 * @param session the zone in which an instant has a local time
 * @param calendar the zone of {@code java.sql}'s classes, or null for the JVM's
 */
record TimeConversions(Object value, ZoneId session, @Nullable Calendar calendar) {
  /** Null if the class is none of them. */
  @SuppressWarnings("JavaUtilDate") // Applications ask for it.
  @Nullable Object to(Class<?> target) throws SQLException {
    if (target == Timestamp.class) {
      return timestamp();
    } else if (target == Date.class) {
      return Calendars.toDate(wallClock().toLocalDate(), calendar);
    } else if (target == Time.class) {
      return time();
    } else if (target == java.util.Date.class) {
      return new java.util.Date(timestamp().getTime());
    } else if (target == Calendar.class) {
      return new Calendar.Builder().setCalendarType("gregory").setInstant(timestamp()).build();
    } else if (target == LocalDate.class) {
      return as(SqlType.DATE);
    } else if (target == LocalDateTime.class) {
      return as(SqlType.TIMESTAMP);
    } else if (target == LocalTime.class) {
      return as(SqlType.TIME);
    } else if (target == Instant.class) {
      return instant();
    } else if (target == OffsetDateTime.class) {
      return instant().atOffset(ZoneOffset.UTC);
    } else if (target == ZonedDateTime.class) {
      return instant().atZone(ZoneOffset.UTC);
    } else if (target == OffsetTime.class) {
      return value instanceof LocalTime time
          ? time.atOffset(ZoneOffset.UTC)
          : OffsetTime.ofInstant(instant(), ZoneOffset.UTC);
    }
    return target == Duration.class ? duration() : target == Period.class ? period() : null;
  }

  private Timestamp timestamp() {
    if (!(value instanceof Instant instant)) {
      return Calendars.toTimestamp(wallClock(), calendar);
    }
    // By way of its fields, because Timestamp's calendar is Julian before 1582.
    var utc = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));
    return Calendars.toTimestamp(LocalDateTime.ofInstant(instant, ZoneOffset.UTC), utc);
  }

  private Time time() {
    LocalDateTime local = value instanceof String ? onFirstDay(as(SqlType.TIME)) : wallClock();
    return new Time(Calendars.toTimestamp(onFirstDay(local.toLocalTime()), calendar).getTime());
  }

  private LocalDateTime wallClock() {
    if (value instanceof Instant) {
      return Calendars.fromTimestamp(timestamp(), calendar).toLocalDateTime();
    }
    return value instanceof LocalTime ? onFirstDay(value) : (LocalDateTime) as(SqlType.TIMESTAMP);
  }

  /** As in pgjdbc, a time with no zone is taken to be in UTC. */
  private Instant instant() {
    ZoneId zone = value instanceof String ? session : ZoneOffset.UTC;
    return (Instant) Conversion.to(SqlType.TIMESTAMPTZ, value, ZonedDateTime.now(zone));
  }

  private Duration duration() throws SQLException {
    var interval = (Interval) as(SqlType.INTERVAL);
    if (interval.months() != 0) {
      throw SqlState.CANNOT_COERCE.exception("A Duration has no months. Read the interval as text");
    }
    return Duration.ofDays(interval.days()).plus(interval.micros(), ChronoUnit.MICROS);
  }

  private Period period() throws SQLException {
    var interval = (Interval) as(SqlType.INTERVAL);
    if (interval.micros() != 0) {
      throw SqlState.CANNOT_COERCE.exception("A Period has no time. Read the interval as text");
    }
    return Period.of(0, interval.months(), interval.days()).normalized();
  }

  private Object as(SqlType type) {
    return Conversion.to(type, value, ZonedDateTime.now(session));
  }

  private static LocalDateTime onFirstDay(Object time) {
    return LocalDate.EPOCH.atTime((LocalTime) time);
  }
}
