package dev.tacitdb.jdbc.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.protocol.Bytes;
import dev.tacitdb.protocol.Interval;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** JDBC's conversions, from the classes that {@link SqlType.Kind} names. */
public final class Conversions {
  private static final Set<String> TRUE_WORDS = Set.of("1", "t", "true", "y", "yes", "on");
  private static final Set<String> FALSE_WORDS = Set.of("0", "f", "false", "n", "no", "off");

  /** As many as PostgreSQL's numeric has before the point. */
  private static final int MAX_WHOLE_DIGITS = 131_072;

  @FunctionalInterface
  private interface Target {
    Object from(Object value) throws SQLException;
  }

  private static final Map<Class<?>, Target> TARGETS =
      Map.ofEntries(
          Map.entry(Boolean.class, Conversions::toBoolean),
          Map.entry(Byte.class, value -> truncate(value).byteValueExact()),
          Map.entry(Short.class, value -> truncate(value).shortValueExact()),
          Map.entry(Integer.class, value -> truncate(value).intValueExact()),
          Map.entry(Long.class, value -> truncate(value).longValueExact()),
          Map.entry(BigInteger.class, Conversions::truncate),
          Map.entry(BigDecimal.class, Conversions::toDecimal),
          Map.entry(Float.class, value -> (float) toDouble(value)),
          Map.entry(Double.class, Conversions::toDouble),
          Map.entry(UUID.class, value -> Conversion.to(SqlType.UUID, value)),
          Map.entry(Interval.class, value -> Conversion.to(SqlType.INTERVAL, value)));

  private Conversions() {}

  /** In the JVM's time zone. */
  public static <T> T to(Class<T> target, Object value) throws SQLException {
    return to(target, value, ZoneId.systemDefault(), null);
  }

  /**
   * In a session's time zone.
   *
   * @param calendar the zone of {@code java.sql}'s dates and times, or null for the JVM's
   */
  public static <T> T to(Class<T> target, Object value, ZoneId zone, @Nullable Calendar calendar)
      throws SQLException {
    if (target.isInstance(value)) {
      return target.cast(value);
    }
    try {
      Target conversion = TARGETS.get(target);
      Object result = conversion != null ? conversion.from(value) : spelled(target, value, zone);
      result = result != null ? result : new TimeConversions(value, zone, calendar).to(target);
      if (result == null) {
        throw Unsupported.feature("conversion to " + target.getName());
      }
      return target.cast(result);
    } catch (ArithmeticException | NumberFormatException e) {
      throw SqlState.NUMERIC_VALUE_OUT_OF_RANGE.exception(
          "The value is no number that fits " + target.getSimpleName(), e);
    } catch (Refusal refusal) {
      throw refusal.toSqlException();
    }
  }

  /** Null unless the class holds text or bytes. The bytes of anything but BYTEA are its UTF-8. */
  private static @Nullable Object spelled(Class<?> target, Object value, ZoneId zone) {
    if (target == String.class) {
      return ValueText.of(value, zone);
    } else if (target == Clob.class || target == NClob.class) {
      return new MemoryClob(ValueText.of(value, zone));
    } else if (target == Reader.class) {
      return new StringReader(ValueText.of(value, zone));
    } else if (target != byte[].class && target != Blob.class && target != InputStream.class) {
      return null;
    }
    byte[] bytes =
        value instanceof Bytes b ? b.toArray() : ValueText.of(value, zone).getBytes(UTF_8);
    if (target == Blob.class) {
      return new MemoryBlob(bytes);
    }
    return target == InputStream.class ? new ByteArrayInputStream(bytes) : bytes;
  }

  private static boolean toBoolean(Object value) throws SQLException {
    String word =
        value instanceof BigDecimal decimal
            ? decimal.stripTrailingZeros().toString()
            : ValueText.of(value, ZoneOffset.UTC).strip().toLowerCase(Locale.ROOT);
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
        : new BigDecimal(ValueText.of(value, ZoneOffset.UTC).strip());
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

  private static BigInteger truncate(Object value) {
    BigDecimal decimal = toDecimal(value);
    // Rescaling text such as 1e999999999 would take minutes, and the size decides it anyway.
    long wholeDigits = (long) decimal.precision() - decimal.scale();
    if (wholeDigits <= 0) {
      return BigInteger.ZERO;
    }
    if (wholeDigits > MAX_WHOLE_DIGITS) {
      throw new ArithmeticException("Too many digits");
    }
    return decimal.toBigInteger();
  }

  private static double toDouble(Object value) {
    if (value instanceof Number number) {
      return number.doubleValue();
    }
    return value instanceof String text ? Double.parseDouble(text) : toDecimal(value).doubleValue();
  }
}
