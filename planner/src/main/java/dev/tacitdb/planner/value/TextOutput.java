package dev.tacitdb.planner.value;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Writes values as PostgreSQL's casts to text do. */
final class TextOutput {
  private static final int LEAST_PLAIN_EXPONENT = -4;
  private static final int DOUBLE_PLAIN_DIGITS = 15;
  private static final int REAL_PLAIN_DIGITS = 6;

  private TextOutput() {}

  static String of(Object value) {
    if (value instanceof BigDecimal number) {
      return TextInput.bounded(number).toPlainString();
    }
    if (value instanceof LocalDateTime timestamp) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(timestamp).replace('T', ' ');
    }
    if (value instanceof Double number && Double.isFinite(number)) {
      return floating(number, DOUBLE_PLAIN_DIGITS);
    }
    if (value instanceof Float number && Float.isFinite(number)) {
      return floating(number, REAL_PLAIN_DIGITS);
    }
    return value.toString();
  }

  private static String floating(Number value, int plainDigits) {
    BigDecimal number = new BigDecimal(value.toString()).stripTrailingZeros();
    int exponent = number.precision() - number.scale() - 1;
    return exponent >= LEAST_PLAIN_EXPONENT && exponent < plainDigits
        ? number.toPlainString()
        : String.format(Locale.ROOT, "%se%+03d", number.movePointLeft(exponent), exponent);
  }
}
