package dev.tacitdb.planner.evaluate;

import dev.tacitdb.protocol.Interval;
import java.math.BigDecimal;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The order and the equality of values, as the engine has them. */
public final class Ordering {
  private Ordering() {}

  /** Of two values that are comparable. */
  @SuppressWarnings("unchecked")
  public static int compare(Object a, Object b) {
    if (a instanceof String text) {
      return byCodePoint(text, (String) b);
    } else if (a instanceof Double || a instanceof Float) {
      return Double.compare(withoutSignedZero(a), withoutSignedZero(b));
    } else if (a instanceof BigDecimal || b instanceof BigDecimal) {
      return exact(a).compareTo(exact(b));
    } else if (a instanceof Number number) {
      return Long.compare(number.longValue(), ((Number) b).longValue());
    } else if (a instanceof UUID) {
      return a.toString().compareTo(b.toString());
    }
    return ((Comparable<Object>) a).compareTo(b);
  }

  /** A stand-in whose equals and hashCode agree with {@link #compare}. */
  public static @Nullable Object key(@Nullable Object value) {
    if (value instanceof Double || value instanceof Float) {
      return withoutSignedZero(value);
    } else if (value instanceof Number) {
      return exact(value).stripTrailingZeros();
    }
    return value instanceof Interval interval ? interval.length() : value;
  }

  public static BigDecimal exact(Object number) {
    return number instanceof BigDecimal exact
        ? exact
        : BigDecimal.valueOf(((Number) number).longValue());
  }

  private static double withoutSignedZero(Object number) {
    return ((Number) number).doubleValue() + 0.0;
  }

  /** That is the order of UTF-8's bytes, which Java's own order of UTF-16 is not. */
  private static int byCodePoint(String a, String b) {
    int shared = Math.min(a.length(), b.length());
    for (int i = 0; i < shared; i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return a.length() - b.length();
  }
}
