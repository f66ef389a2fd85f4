package dev.tacitdb.protocol.plane;

import dev.tacitdb.protocol.SqlType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;

/** The values that fit two words, as integers that compare as the values do. */
final class PlaneNumbers {
  private static final long MICROS_PER_SECOND = 1_000_000;

  private PlaneNumbers() {}

  static long toLong(SqlType type, Object value) {
    return switch (type.kind()) {
      case BOOLEAN -> (Boolean) value ? 1 : 0;
      case SMALLINT, INTEGER, BIGINT -> ((Number) value).longValue();
      case DECIMAL -> ((BigDecimal) value).scaleByPowerOfTen(type.scale()).longValue();
      case REAL -> signed(Float.floatToIntBits(Math.abs((Float) value)), (Float) value < 0);
      case DOUBLE -> signed(Double.doubleToLongBits(Math.abs((Double) value)), (Double) value < 0);
      case DATE -> ((LocalDate) value).toEpochDay();
      case TIMESTAMP -> toMicros((LocalDateTime) value);
      case CHAR, VARCHAR, TEXT -> throw new IllegalArgumentException(type + " is no number");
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
      case DATE -> LocalDate.ofEpochDay(bits);
      case TIMESTAMP -> LocalDate.EPOCH.atStartOfDay().plus(bits, ChronoUnit.MICROS);
      case CHAR, VARCHAR, TEXT -> throw new IllegalArgumentException(type + " is no number");
    };
  }

  private static long signed(long magnitude, boolean negative) {
    return negative ? -magnitude : magnitude;
  }

  private static long toMicros(LocalDateTime time) {
    return time.toEpochSecond(ZoneOffset.UTC) * MICROS_PER_SECOND
        + time.getLong(ChronoField.MICRO_OF_SECOND);
  }
}
