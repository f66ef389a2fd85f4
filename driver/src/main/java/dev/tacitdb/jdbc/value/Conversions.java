package dev.tacitdb.jdbc.value;

import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** JDBC's conversions, from the classes that {@link SqlType.Kind} names. */
public final class Conversions {
  private static final Set<String> TRUE_WORDS = Set.of("1", "t", "true", "y", "yes", "on");
  private static final Set<String> FALSE_WORDS = Set.of("0", "f", "false", "n", "no", "off");
  private static final int LONG_DIGITS = 19;

  @FunctionalInterface
  private interface Conversion {
    Object apply(Object value) throws SQLException;
  }

  private static final Map<Class<?>, Conversion> TARGETS =
      Map.ofEntries(
          Map.entry(String.class, ValueText::of),
          Map.entry(Boolean.class, Conversions::toBoolean),
          Map.entry(Byte.class, value -> truncate(value).byteValueExact()),
          Map.entry(Short.class, value -> truncate(value).shortValueExact()),
          Map.entry(Integer.class, value -> truncate(value).intValueExact()),
          Map.entry(Long.class, value -> truncate(value).longValueExact()),
          Map.entry(BigInteger.class, value -> toDecimal(value).toBigInteger()),
          Map.entry(BigDecimal.class, Conversions::toDecimal),
          Map.entry(Float.class, value -> (float) toDouble(value)),
          Map.entry(Double.class, Conversions::toDouble),
          Map.entry(LocalDate.class, value -> toDateTime(value).toLocalDate()),
          Map.entry(LocalDateTime.class, Conversions::toDateTime),
          Map.entry(Date.class, value -> Calendars.toDate(toDateTime(value).toLocalDate(), null)),
          Map.entry(Timestamp.class, value -> Calendars.toTimestamp(toDateTime(value), null)));

  private Conversions() {}

  public static <T> T to(Class<T> target, Object value) throws SQLException {
    if (target.isInstance(value)) {
      return target.cast(value);
    }
    Conversion conversion = TARGETS.get(target);
    if (conversion == null) {
      throw Unsupported.feature("conversion to " + target.getName());
    }
    try {
      return target.cast(conversion.apply(value));
    } catch (ArithmeticException | NumberFormatException e) {
      throw SqlState.NUMERIC_VALUE_OUT_OF_RANGE.exception(
          "The value is no number that fits " + target.getSimpleName(), e);
    } catch (DateTimeParseException e) {
      throw SqlState.INVALID_DATETIME_FORMAT.exception("The value is no date or timestamp", e);
    }
  }

  private static boolean toBoolean(Object value) throws SQLException {
    String word =
        value instanceof BigDecimal decimal
            ? decimal.stripTrailingZeros().toString()
            : ValueText.of(value).strip().toLowerCase(Locale.ROOT);
    if (!TRUE_WORDS.contains(word) && !FALSE_WORDS.contains(word)) {
      throw SqlState.CANNOT_COERCE.exception("The value is neither true nor false");
    }
    return TRUE_WORDS.contains(word);
  }

  private static BigDecimal toDecimal(Object value) {
    if (value instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    return value instanceof BigDecimal decimal
        ? decimal
        : new BigDecimal(ValueText.of(value).strip());
  }

  /** Rounds half away from zero, and refuses at once what no DECIMAL could hold. */
  public static BigDecimal rescale(BigDecimal decimal, int scale) throws SQLException {
    long wholeDigits = (long) decimal.precision() - decimal.scale();
    if (Math.max(wholeDigits, Math.abs((long) scale)) > SqlType.MAX_DECIMAL_DIGITS) {
      throw SqlState.NUMERIC_VALUE_OUT_OF_RANGE.exception(
          "A DECIMAL has at most " + SqlType.MAX_DECIMAL_DIGITS + " digits");
    }
    return (wholeDigits < -scale ? BigDecimal.ZERO : decimal).setScale(scale, RoundingMode.HALF_UP);
  }

  private static BigDecimal truncate(Object value) {
    BigDecimal decimal = toDecimal(value);
    // Rescaling text such as 1e999999999 would take minutes, and the size decides it anyway.
    long wholeDigits = (long) decimal.precision() - decimal.scale();
    if (wholeDigits <= 0) {
      return BigDecimal.ZERO;
    }
    return wholeDigits > LONG_DIGITS ? decimal : decimal.setScale(0, RoundingMode.DOWN);
  }

  private static double toDouble(Object value) {
    if (value instanceof Number number) {
      return number.doubleValue();
    }
    return value instanceof String text ? Double.parseDouble(text) : toDecimal(value).doubleValue();
  }

  private static LocalDateTime toDateTime(Object value) {
    if (value instanceof LocalDateTime time) {
      return time;
    }
    if (value instanceof LocalDate date) {
      return date.atStartOfDay();
    }
    String text = value.toString().strip().replace(' ', 'T');
    return text.contains("T") ? LocalDateTime.parse(text) : LocalDate.parse(text).atStartOfDay();
  }
}
