package dev.tacitdb.planner.value;

import static dev.tacitdb.protocol.SqlType.MAX_DECIMAL_DIGITS;
import static java.util.Map.entry;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.Bytes;
import dev.tacitdb.protocol.Interval;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.SqlType.Kind;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The types in which secret values travel. The host sees them, so they follow from a value's class,
 * a decimal's scale and the context, and from nothing else.
 */
public final class ValueTypes {
  /**
   * A ZonedDateTime is what JDBC's Timestamp becomes: its instant where the context has a zone, and
   * its local time anywhere else.
   */
  private static final Map<Class<?>, SqlType> BY_CLASS =
      Map.ofEntries(
          entry(Boolean.class, SqlType.BOOLEAN),
          entry(Short.class, SqlType.SMALLINT),
          entry(Integer.class, SqlType.INTEGER),
          entry(Long.class, SqlType.BIGINT),
          entry(Float.class, SqlType.REAL),
          entry(Double.class, SqlType.DOUBLE),
          entry(String.class, SqlType.TEXT),
          entry(LocalDate.class, SqlType.DATE),
          entry(LocalTime.class, SqlType.TIME),
          entry(LocalDateTime.class, SqlType.TIMESTAMP),
          entry(ZonedDateTime.class, SqlType.TIMESTAMP),
          entry(Instant.class, SqlType.TIMESTAMPTZ),
          entry(Interval.class, SqlType.INTERVAL),
          entry(UUID.class, SqlType.UUID),
          entry(Bytes.class, SqlType.BYTEA));

  private ValueTypes() {}

  /** NULL and strings have no type until a context gives them one. */
  public static boolean isTyped(@Nullable Object value) {
    return value != null && !(value instanceof String);
  }

  /**
   * The context's type where the value converts to it without loss, so that a NULL looks like any
   * other value there. Otherwise a wider type or the value's own: nothing is ever rounded to fit.
   */
  public static SqlType inContext(@Nullable Object value, SqlType context) {
    if (context.kind().isText()) {
      return value == null ? SqlType.TEXT : natural(value);
    }
    if (value == null || value instanceof String) {
      return untypedInContext(value, context);
    }
    if (value instanceof Number && context.kind() == Kind.DOUBLE) {
      return context;
    }
    SqlType natural = natural(value);
    boolean widens =
        natural.kind().isExact() ? context.kind().isExact() : Types.isDatetime(context);
    return widens ? Types.common(natural, context).orElse(natural) : natural;
  }

  static SqlType natural(Object value) {
    if (value instanceof BigDecimal number) {
      return decimal(number.scale());
    }
    SqlType type = BY_CLASS.get(value.getClass());
    if (type == null) {
      throw Refusal.unsupported("An argument of " + value.getClass());
    }
    return type;
  }

  private static SqlType untypedInContext(@Nullable Object value, SqlType context) {
    if (context.kind() != Kind.DECIMAL) {
      return Types.finest(context);
    }
    int scale = value instanceof String text ? TextInput.decimal(text).scale() : 0;
    return decimal(Math.max(scale, context.scale()));
  }

  private static SqlType decimal(int scale) {
    if (scale > MAX_DECIMAL_DIGITS) {
      throw new Refusal(
          SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
          "An exact number can have at most 38 places. Cast it to DOUBLE PRECISION");
    }
    return SqlType.decimal(MAX_DECIMAL_DIGITS, Math.max(scale, 0));
  }
}
