package dev.tacitdb.planner.value;

import dev.tacitdb.protocol.Bytes;
import dev.tacitdb.protocol.Ticks;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Locale;

/** Writes values as PostgreSQL's casts to text do. */
public final class TextOutput {
  private static final int LEAST_PLAIN_EXPONENT = -4;
  private static final int DOUBLE_PLAIN_DIGITS = 15;
  private static final int REAL_PLAIN_DIGITS = 6;

  private TextOutput() {}

  /** Only an Instant needs the zone. */
  public static String of(Object value, ZoneId zone) {
    if (value instanceof BigDecimal number) {
      return TextInput.bounded(number).toPlainString();
    }
    if (value instanceof LocalDateTime timestamp) {
      // A zone can put the last hours of 9999 in the next year, which Java writes with a plus.
      return timestamp.toLocalDate().toString().replace("+", "")
          + " "
          + Ticks.clock(Ticks.of(timestamp.toLocalTime()));
    }
    if (value instanceof LocalTime) {
      return Ticks.clock(Ticks.of(value));
    }
    if (value instanceof Instant instant) {
      return of(instant.atZone(zone), zone);
    }
    if (value instanceof ZonedDateTime time) {
      return of(time.toLocalDateTime(), zone) + offset(time.getOffset());
    }
    if (value instanceof Double number && Double.isFinite(number)) {
      return floating(number, DOUBLE_PLAIN_DIGITS);
    }
    if (value instanceof Float number && Float.isFinite(number)) {
      return floating(number, REAL_PLAIN_DIGITS);
    }
    return value instanceof Bytes bytes ? "\\x" + bytes.hex() : value.toString();
  }

  /** With minutes only if it has any. */
  public static String offset(ZoneOffset offset) {
    return offset.getTotalSeconds() == 0 ? "+00" : offset.getId().replaceFirst("^(...):00$", "$1");
  }

  private static String floating(Number value, int plainDigits) {
    BigDecimal number = shortest(value);
    int exponent = number.precision() - number.scale() - 1;
    return exponent >= LEAST_PLAIN_EXPONENT && exponent < plainDigits
        ? number.toPlainString()
        : String.format(Locale.ROOT, "%se%+03d", number.movePointLeft(exponent), exponent);
  }

  /** The fewest digits that are nearer to the float than to any other. Java 17's are only close. */
  private static BigDecimal shortest(Number value) {
    if (value.doubleValue() == 0) {
      return BigDecimal.ZERO;
    }
    var exact = new BigDecimal(value.doubleValue());
    int digits = new BigDecimal(value.toString()).stripTrailingZeros().precision();
    while (!identifies(exact.round(digits(digits)), exact, value)) {
      digits++;
    }
    while (digits > 1 && identifies(exact.round(digits(digits - 1)), exact, value)) {
      digits--;
    }
    return exact.round(digits(digits)).stripTrailingZeros();
  }

  private static boolean identifies(BigDecimal rounded, BigDecimal exact, Number value) {
    boolean outwards = rounded.abs().compareTo(exact.abs()) > 0;
    double size = Math.abs(value.doubleValue());
    double gap =
        value instanceof Float
            ? Math.ulp(outwards ? (float) size : Math.nextDown((float) size))
            : Math.ulp(outwards ? size : Math.nextDown(size));
    BigDecimal error = rounded.subtract(exact).abs();
    return error.add(error).compareTo(new BigDecimal(gap)) < 0;
  }

  private static MathContext digits(int count) {
    return new MathContext(count, RoundingMode.HALF_EVEN);
  }
}
