package dev.tacitdb.planner.value;

import static dev.tacitdb.protocol.Interval.DAYS_PER_MONTH;
import static java.math.RoundingMode.HALF_EVEN;

import dev.tacitdb.protocol.Interval;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.Ticks;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Arithmetic on intervals, as the engine does it. Overflow is an {@link ArithmeticException}. */
public final class IntervalMath {
  private static final BigDecimal DAY = BigDecimal.valueOf(Ticks.DAY);
  private static final int PRODUCT_PLACES = 13;
  private static final int SPILL_PLACES = 6;

  private IntervalMath() {}

  public static Interval plus(Interval a, Interval b) {
    return new Interval(
        Math.addExact(a.months(), b.months()),
        Math.addExact(a.days(), b.days()),
        Math.addExact(a.micros(), b.micros()));
  }

  public static Interval negate(Interval a) {
    return new Interval(
        Math.negateExact(a.months()), Math.negateExact(a.days()), Math.negateExact(a.micros()));
  }

  /** Multiplies by a fraction. What is left of a month spills into days, and of a day into time. */
  public static Interval scale(Interval interval, BigDecimal top, BigDecimal bottom) {
    BigDecimal[] months = split(times(interval.months(), top, bottom), BigDecimal.ONE);
    BigDecimal[] days = split(times(interval.days(), top, bottom), BigDecimal.ONE);
    BigDecimal spilled = months[1].multiply(BigDecimal.valueOf(DAYS_PER_MONTH));
    BigDecimal[] spill = split(spilled.setScale(SPILL_PLACES, HALF_EVEN), BigDecimal.ONE);
    BigDecimal[] time = split(days[1].add(spill[1]).multiply(DAY).setScale(0, HALF_EVEN), DAY);
    BigDecimal micros =
        BigDecimal.valueOf(interval.micros()).multiply(top).add(time[1].multiply(bottom));
    return new Interval(
        months[0].intValueExact(),
        days[0].add(spill[0]).add(time[0]).intValueExact(),
        micros.divide(bottom, 0, HALF_EVEN).longValueExact());
  }

  /** The unit is not a week. */
  public static Interval truncate(Interval a, TimeUnit unit) {
    if (unit.months() > 0) {
      return new Interval(a.months() - a.months() % unit.months(), 0, 0);
    }
    long micros = unit == TimeUnit.DAY ? 0 : a.micros() - a.micros() % unit.micros();
    return new Interval(a.months(), a.days(), micros);
  }

  public static Interval justifyDays(Interval a) {
    long days = (long) a.months() * DAYS_PER_MONTH + a.days();
    return new Interval(
        Math.toIntExact(days / DAYS_PER_MONTH), (int) (days % DAYS_PER_MONTH), a.micros());
  }

  public static Interval justifyHours(Interval a) {
    BigInteger[] days =
        new Interval(0, a.days(), a.micros()).length().divideAndRemainder(DAY.toBigInteger());
    return new Interval(a.months(), days[0].intValueExact(), days[1].longValue());
  }

  public static Interval justify(Interval a) {
    BigInteger month = new Interval(1, 0, 0).length();
    BigInteger[] months = a.length().divideAndRemainder(month);
    return justifyHours(new Interval(months[0].intValueExact(), 0, months[1].longValue()));
  }

  /** Without what the type leaves out. */
  static Interval fit(Interval a, SqlType type) {
    if (type.precision() > SqlType.SECOND_PLACES) {
      return truncate(a, lastField(type));
    }
    return new Interval(a.months(), a.days(), rounded(a.micros(), type));
  }

  static TimeUnit lastField(SqlType type) {
    int field = Math.max(0, type.precision() - SqlType.SECOND_PLACES);
    return TimeUnit.named(SqlType.INTERVAL_FIELDS.get(field)).orElseThrow();
  }

  /** To the places of a type, half away from zero. */
  static long rounded(long micros, SqlType type) {
    return type.precision() == 0
        ? micros
        : BigDecimal.valueOf(micros)
            .setScale(-type.precision(), RoundingMode.HALF_UP)
            .longValueExact();
  }

  private static BigDecimal times(int count, BigDecimal top, BigDecimal bottom) {
    return BigDecimal.valueOf(count).multiply(top).divide(bottom, PRODUCT_PLACES, HALF_EVEN);
  }

  private static BigDecimal[] split(BigDecimal number, BigDecimal unit) {
    return number.divideAndRemainder(unit);
  }
}
