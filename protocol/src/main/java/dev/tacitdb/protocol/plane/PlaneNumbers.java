package dev.tacitdb.protocol.plane;

import dev.tacitdb.protocol.Interval;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.Ticks;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.UUID;

/** The values of fixed width, as integers that compare as the values do. */
final class PlaneNumbers {
  private static final int LENGTH_WORDS = 3;

  private PlaneNumbers() {}

  static long toLong(SqlType type, Object value) {
    return switch (type.kind()) {
      case BOOLEAN -> (Boolean) value ? 1 : 0;
      case SMALLINT, INTEGER, BIGINT -> ((Number) value).longValue();
      case DECIMAL -> ((BigDecimal) value).scaleByPowerOfTen(type.scale()).longValue();
      case REAL -> signed(Float.floatToIntBits(Math.abs((Float) value)), (Float) value < 0);
      case DOUBLE -> signed(Double.doubleToLongBits(Math.abs((Double) value)), (Double) value < 0);
      default -> Ticks.of(value);
    };
  }

  static Object fromLong(SqlType type, long bits) {
    return switch (type.kind()) {
      case BOOLEAN -> bits != 0;
      case SMALLINT -> (short) bits;
      case INTEGER -> (int) bits;
      case BIGINT -> bits;
      case DECIMAL -> BigDecimal.valueOf(bits, type.scale());
      case REAL ->
          Math.copySign(Float.intBitsToFloat((int) Math.abs(bits)), (float) Long.signum(bits));
      case DOUBLE -> Math.copySign(Double.longBitsToDouble(Math.abs(bits)), Long.signum(bits));
      default -> Ticks.to(type.kind(), bits);
    };
  }

  /** A value of over two words. An interval is its length, then its months and its days. */
  static int[] toWords(SqlType type, Object value) {
    if (value instanceof ZonedDateTime clock) {
      return PlaneClock.words(clock);
    }
    if (value instanceof Interval interval) {
      int[] words = Arrays.copyOf(split(interval.length(), LENGTH_WORDS), type.words());
      words[LENGTH_WORDS] = interval.months();
      words[LENGTH_WORDS + 1] = interval.days();
      return words;
    }
    if (value instanceof UUID uuid) {
      // The first word of a number is signed, and a UUID is ordered as if it were not.
      long high = uuid.getMostSignificantBits() ^ Long.MIN_VALUE;
      long low = uuid.getLeastSignificantBits();
      return new int[] {
        (int) (high >> Integer.SIZE), (int) high, (int) (low >> Integer.SIZE), (int) low
      };
    }
    return split(((BigDecimal) value).unscaledValue(), type.words());
  }

  static Object fromBigEndian(SqlType type, byte[] bytes) {
    ByteBuffer words = ByteBuffer.wrap(bytes);
    return switch (type.kind()) {
      case UUID -> new UUID(words.getLong() ^ Long.MIN_VALUE, words.getLong());
      case INTERVAL -> {
        // The microseconds fit a long, so the low words of the length decide them.
        long length = words.position(Integer.BYTES).getLong();
        var whole = new Interval(words.getInt(), words.getInt(), 0);
        yield new Interval(whole.months(), whole.days(), length - whole.length().longValue());
      }
      default -> new BigDecimal(new BigInteger(bytes), type.scale());
    };
  }

  private static int[] split(BigInteger number, int count) {
    var words = new int[count];
    Arrays.setAll(words, word -> number.shiftRight((count - 1 - word) * Integer.SIZE).intValue());
    return words;
  }

  private static long signed(long magnitude, boolean negative) {
    return negative ? -magnitude : magnitude;
  }
}
