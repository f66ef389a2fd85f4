package dev.tacitdb.jdbc.value;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** Values written as PostgreSQL writes them. */
public final class ValueText {
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendPattern(" HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .toFormatter(Locale.ROOT);

  /** Floats are written in full from 1e-4 up to these powers of ten. */
  private static final int REAL_PLAIN_DIGITS = 6;

  private static final int DOUBLE_PLAIN_DIGITS = 15;

  private ValueText() {}

  public static String of(Object value) {
    if (value instanceof Boolean truth) {
      return truth ? "t" : "f";
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    if (value instanceof Float || value instanceof Double) {
      return ofFloat(
          (Number) value, value instanceof Float ? REAL_PLAIN_DIGITS : DOUBLE_PLAIN_DIGITS);
    }
    return value instanceof LocalDateTime time ? TIMESTAMP.format(time) : value.toString();
  }

  private static String ofFloat(Number value, int plainDigits) {
    if (!Double.isFinite(value.doubleValue())) {
      return value.toString();
    }
    BigDecimal decimal = new BigDecimal(value.toString()).stripTrailingZeros();
    int exponent = decimal.precision() - decimal.scale() - 1;
    if (exponent >= -4 && exponent < plainDigits) {
      return decimal.toPlainString();
    }
    return String.format(
        Locale.ROOT, "%se%+03d", decimal.scaleByPowerOfTen(-exponent).toPlainString(), exponent);
  }
}
