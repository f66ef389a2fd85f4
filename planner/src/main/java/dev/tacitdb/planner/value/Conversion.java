package dev.tacitdb.planner.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.Bytes;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.UUID;

/** Converts a value to a type, as PostgreSQL does when it stores the value in a column. */
public final class Conversion {
  static final ZonedDateTime NO_CLOCK = Instant.EPOCH.atZone(ZoneOffset.UTC);
  private static final int MAX_BYTES_PER_CHAR = 3;
  private static final MathContext DOUBLE_DIGITS = new MathContext(15);
  private static final MathContext REAL_DIGITS = new MathContext(6);

  private Conversion() {}

  /** Where the session's time zone plays no part. */
  public static Object to(SqlType type, Object value) {
    return to(type, value, NO_CLOCK);
  }

  /**
   * The result is in range, and of the class that the type's kind names. A String is parsed.
   *
   * @param clock the session's zone, and the time in it
   */
  public static Object to(SqlType type, Object value, ZonedDateTime clock) {
    return switch (type.kind()) {
      case BOOLEAN -> bool(value);
      case SMALLINT -> (short) integer(value, type, Short.MAX_VALUE);
      case INTEGER ->
          value instanceof Integer ? value : (int) integer(value, type, Integer.MAX_VALUE);
      case BIGINT -> value instanceof Long ? value : integer(value, type, Long.MAX_VALUE);
      case DECIMAL -> decimal(value, type);
      case REAL, DOUBLE -> floating(value, type);
      case CHAR, VARCHAR, TEXT -> text(TextOutput.of(value, clock.getZone()), type);
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL, CLOCK ->
          new TimeConversion(type, clock).of(value);
      case UUID -> value instanceof UUID ? value : BinaryText.uuid(input(value, type));
      case BYTEA -> bytes(value);
    };
  }

  /** Where the session's time zone plays no part. */
  public static Object cast(SqlType type, Object value) {
    return cast(type, value, NO_CLOCK);
  }

  /** An explicit cast, which also cuts text and converts between INTEGER and BOOLEAN. */
  public static Object cast(SqlType type, Object value, ZonedDateTime clock) {
    if (value instanceof Boolean truth && type.equals(SqlType.INTEGER)) {
      return truth ? 1 : 0;
    }
    if (value instanceof Integer number && type.equals(SqlType.BOOLEAN)) {
      return number != 0;
    }
    if (type.kind().isText() && type.precision() > 0) {
      String text = (String) to(SqlType.TEXT, value, clock);
      int length = Math.min(type.precision(), text.codePointCount(0, text.length()));
      return text(text.substring(0, text.offsetByCodePoints(0, length)), type);
    }
    return to(type, value, clock);
  }

  /** Spaces alone are stripped, as from a CHAR. */
  public static String withoutPadding(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  private static Object bool(Object value) {
    if (value instanceof Boolean) {
      return value;
    }
    return TextInput.bool(input(value, SqlType.BOOLEAN));
  }

  private static long integer(Object value, SqlType type, long most) {
    long result;
    if (value instanceof Short || value instanceof Integer || value instanceof Long) {
      result = ((Number) value).longValue();
    } else {
      try {
        result = rounded(value, type).longValueExact();
      } catch (ArithmeticException | NumberFormatException e) {
        throw outOfRange(type);
      }
    }
    if (result > most || result < -most - 1) {
      throw outOfRange(type);
    }
    return result;
  }

  private static BigDecimal rounded(Object value, SqlType type) {
    if (value instanceof BigDecimal number) {
      return TextInput.bounded(number).setScale(0, RoundingMode.HALF_UP);
    }
    if (value instanceof Number number) {
      return new BigDecimal(Math.rint(number.doubleValue()));
    }
    return TextInput.integer(input(value, type));
  }

  private static BigDecimal decimal(Object value, SqlType type) {
    BigDecimal result = exact(value, type).setScale(type.scale(), RoundingMode.HALF_UP);
    if (result.precision() > type.precision()) {
      throw outOfRange(type);
    }
    return result;
  }

  private static BigDecimal exact(Object value, SqlType type) {
    if (value instanceof BigDecimal number) {
      return TextInput.bounded(number);
    }
    if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      return Double.isFinite(number)
          ? new BigDecimal(number).round(value instanceof Double ? DOUBLE_DIGITS : REAL_DIGITS)
          : TextInput.decimal(value.toString());
    }
    return value instanceof Number number
        ? BigDecimal.valueOf(number.longValue())
        : TextInput.decimal(input(value, type));
  }

  private static Number floating(Object value, SqlType type) {
    Number number = value instanceof Number n ? n : TextInput.floating(input(value, type));
    Number result = number.doubleValue();
    if (type.kind() == SqlType.Kind.REAL) {
      result = number.floatValue();
    }
    boolean wasOrdinary =
        number instanceof BigDecimal exact
            ? exact.signum() != 0
            : Double.isFinite(number.doubleValue()) && number.doubleValue() != 0;
    if (wasOrdinary && (Double.isInfinite(result.doubleValue()) || result.doubleValue() == 0)) {
      throw outOfRange(type);
    }
    return result;
  }

  private static String text(String given, SqlType type) {
    String text = type.kind() == SqlType.Kind.CHAR ? withoutPadding(given) : given;
    if (type.precision() > 0 && text.length() > type.precision()) {
      text = fit(text, type);
    }
    if (text.indexOf('\0') >= 0) {
      throw new Refusal(SqlState.CHARACTER_NOT_IN_REPERTOIRE, "Text cannot hold a zero character");
    }
    if (text.length() > Limits.TEXT_BYTES / MAX_BYTES_PER_CHAR
        && text.getBytes(UTF_8).length > Limits.TEXT_BYTES) {
      throw new Refusal(
          SqlState.PROGRAM_LIMIT_EXCEEDED, "Text can have at most " + Limits.TEXT_BYTES + " bytes");
    }
    return text;
  }

  /** Only spaces may be cut off. */
  private static String fit(String text, SqlType type) {
    if (text.codePointCount(0, text.length()) <= type.precision()) {
      return text;
    }
    int end = text.offsetByCodePoints(0, type.precision());
    if (withoutPadding(text).length() > end) {
      throw new Refusal(SqlState.STRING_DATA_RIGHT_TRUNCATION, "A value is too long for " + type);
    }
    return text.substring(0, end);
  }

  private static Bytes bytes(Object value) {
    Bytes bytes = value instanceof Bytes b ? b : BinaryText.bytes(input(value, SqlType.BYTEA));
    if (bytes.length() > Bytes.MAX_LENGTH) {
      throw new Refusal(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "A BYTEA can have at most " + Bytes.MAX_LENGTH + " bytes");
    }
    return bytes;
  }

  /** Text is the one thing that converts to any type. */
  static String input(Object value, SqlType type) {
    if (value instanceof String text) {
      return text;
    }
    throw new Refusal(
        SqlState.DATATYPE_MISMATCH,
        "A value of type " + ValueTypes.natural(value) + " cannot be used as " + type);
  }

  private static Refusal outOfRange(SqlType type) {
    return new Refusal(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "A number is out of range for " + type);
  }
}
