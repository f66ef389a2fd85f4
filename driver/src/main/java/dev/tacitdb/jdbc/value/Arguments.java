package dev.tacitdb.jdbc.value;

import dev.tacitdb.planner.value.TypedNull;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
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
    throw Unsupported.feature("a parameter of " + value.getClass().getTypeName());
  }

  /** The value as one of {@link Types}. */
  public static @Nullable Object of(@Nullable Object value, int jdbcType) throws SQLException {
    Object plain = of(value);
    Class<?> type = classOf(jdbcType);
    if (plain == null) {
      return TypedNull.of(type);
    }
    if (type == null) {
      throw Unsupported.feature("JDBC type " + jdbcType);
    }
    return Conversions.to(type, plain);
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
        || value instanceof Float;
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
          Types.LONGNVARCHAR ->
          String.class;
      case Types.DATE -> LocalDate.class;
      case Types.TIMESTAMP -> LocalDateTime.class;
      case Types.OTHER -> Object.class;
      default -> null;
    };
  }
}
