package dev.tacitdb.jdbc.value;

import dev.tacitdb.planner.value.TypedNull;
import dev.tacitdb.protocol.Bytes;
import dev.tacitdb.protocol.Interval;
import dev.tacitdb.protocol.SqlState;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Calendar;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns what an application binds into the classes that the planner takes. */
public final class Arguments {
  private Arguments() {}

  public static @Nullable Object of(@Nullable Object value) throws SQLException {
    if (value == null || isPlain(value)) {
      return value;
    }
    if (value instanceof Date date) {
      return Calendars.fromDate(date, null);
    }
    if (value instanceof Timestamp timestamp) {
      return Calendars.fromTimestamp(timestamp, null);
    }
    if (value instanceof Byte number) {
      return number.shortValue();
    }
    if (value instanceof BigInteger number) {
      return new BigDecimal(number);
    }
    if (value instanceof Character) {
      return value.toString();
    }
    if (value instanceof byte[] bytes) {
      return Bytes.of(bytes);
    }
    if (value instanceof Array || value.getClass().isArray()) {
      return ArrayArgument.copyOf(value instanceof Array array ? array.getArray() : value);
    }
    if (value instanceof Blob blob) {
      return of(blob.getBinaryStream());
    }
    if (value instanceof Clob clob) {
      return of(clob.getCharacterStream());
    }
    if (value instanceof InputStream stream) {
      return Bytes.of(Streams.bytes(stream, Streams.WHOLE));
    }
    if (value instanceof Reader reader) {
      return Streams.text(reader, Streams.WHOLE);
    }
    try {
      return time(value);
    } catch (ArithmeticException e) {
      throw SqlState.DATETIME_FIELD_OVERFLOW.exception("The value is too long for an INTERVAL", e);
    }
  }

  /** The value as one of {@link Types}. */
  public static @Nullable Object of(@Nullable Object value, int jdbcType) throws SQLException {
    Class<?> type = classOf(jdbcType);
    if (type == String.class
        && (value instanceof Boolean
            || value instanceof Number
            || value instanceof CharSequence
            || value instanceof Enum)) {
      return value.toString(); // As pgjdbc spells them, which is not as a cast does.
    }
    Object plain = of(value);
    if (plain == null) {
      return TypedNull.of(type);
    }
    if (plain instanceof ArrayArgument || (plain instanceof String && jdbcType == Types.ARRAY)) {
      Unsupported.unless(jdbcType == Types.ARRAY || type == Object.class, "an array as one value");
      return plain;
    }
    if (type == null) {
      throw Unsupported.feature("JDBC type " + jdbcType);
    }
    if (type == Bytes.class) {
      return plain instanceof Bytes ? plain : Bytes.of(Conversions.to(byte[].class, plain));
    }
    boolean hasZone = plain instanceof ZonedDateTime || plain instanceof Instant;
    if (hasZone && (type == LocalDateTime.class || type == Instant.class)) {
      return plain;
    }
    return Conversions.to(
        type,
        type == String.class && plain instanceof ZonedDateTime time
            ? time.toLocalDateTime()
            : plain);
  }

  // Applications pass old dates, and a period's months are taken beside its days.
  @SuppressWarnings({"JavaUtilDate", "JavaPeriodGetDays"})
  private static Object time(Object value) throws SQLException {
    if (value instanceof OffsetDateTime time) {
      return time.toInstant();
    } else if (value instanceof ZonedDateTime time) {
      return time.toInstant();
    } else if (value instanceof OffsetTime time) {
      return time.toLocalTime();
    } else if (value instanceof Time time) {
      return Calendars.fromTime(time, null);
    } else if (value instanceof java.util.Date time) {
      return Calendars.fromTimestamp(new Timestamp(time.getTime()), null);
    } else if (value instanceof Calendar time) {
      return Calendars.fromTimestamp(new Timestamp(time.getTimeInMillis()), time);
    } else if (value instanceof Duration span) {
      return new Interval(
          0,
          0,
          span.plusNanos(span.isNegative() ? -500 : 500)
              .dividedBy(ChronoUnit.MICROS.getDuration()));
    } else if (value instanceof Period span) {
      return new Interval(Math.toIntExact(span.toTotalMonths()), span.getDays(), 0);
    }
    throw Unsupported.feature("a parameter of " + value.getClass().getTypeName());
  }

  private static boolean isPlain(Object value) {
    return value instanceof String
        || value instanceof Integer
        || value instanceof BigDecimal
        || value instanceof LocalDate
        || value instanceof Long
        || value instanceof Double
        || value instanceof LocalDateTime
        || value instanceof Boolean
        || value instanceof Short
        || value instanceof Float
        || value instanceof UUID
        || value instanceof Instant
        || value instanceof LocalTime
        || value instanceof Interval;
  }

  private static @Nullable Class<?> classOf(int jdbcType) {
    return switch (jdbcType) {
      case Types.BIT, Types.BOOLEAN -> Boolean.class;
      case Types.TINYINT, Types.SMALLINT -> Short.class;
      case Types.INTEGER -> Integer.class;
      case Types.BIGINT -> Long.class;
      case Types.DECIMAL, Types.NUMERIC -> BigDecimal.class;
      case Types.REAL -> Float.class;
      case Types.FLOAT, Types.DOUBLE -> Double.class;
      case Types.CHAR,
          Types.VARCHAR,
          Types.LONGVARCHAR,
          Types.NCHAR,
          Types.NVARCHAR,
          Types.LONGNVARCHAR,
          Types.CLOB,
          Types.NCLOB ->
          String.class;
      case Types.DATE -> LocalDate.class;
      case Types.TIMESTAMP -> LocalDateTime.class;
      case Types.TIMESTAMP_WITH_TIMEZONE -> Instant.class;
      case Types.TIME, Types.TIME_WITH_TIMEZONE -> LocalTime.class;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Bytes.class;
      case Types.OTHER, Types.JAVA_OBJECT -> Object.class;
      default -> null;
    };
  }
}
