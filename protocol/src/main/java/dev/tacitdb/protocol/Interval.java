package dev.tacitdb.protocol;

import java.math.BigInteger;
import java.util.StringJoiner;

/**
 * A span of time. Months and days are apart, because their lengths depend on where they are added.
 * Intervals are ordered by {@link #length}, so two that are not equal can compare as equal.
 */
public record Interval(int months, int days, long micros) implements Comparable<Interval> {
  public static final int DAYS_PER_MONTH = 30;
  public static final int MONTHS_PER_YEAR = 12;
  public static final Interval ZERO = new Interval(0, 0, 0);

  /** In microseconds, with months of 30 days and days of 24 hours. */
  public BigInteger length() {
    return BigInteger.valueOf((long) months * DAYS_PER_MONTH + days)
        .multiply(BigInteger.valueOf(Ticks.DAY))
        .add(BigInteger.valueOf(micros));
  }

  @Override
  public int compareTo(Interval other) {
    return length().compareTo(other.length());
  }

  /** As PostgreSQL writes it. A part that follows a negative one has a plus. */
  @Override
  public String toString() {
    int[] counts = {months / MONTHS_PER_YEAR, months % MONTHS_PER_YEAR, days};
    String[] units = {" year", " mon", " day"};
    var parts = new StringJoiner(" ");
    String plus = "";
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] != 0) {
        parts.add((counts[i] > 0 ? plus : "") + counts[i] + units[i] + (counts[i] == 1 ? "" : "s"));
        plus = counts[i] < 0 ? "+" : "";
      }
    }
    if (parts.length() == 0 || micros != 0) {
      parts.add((micros < 0 ? "-" : plus) + Ticks.clock(micros));
    }
    return parts.toString();
  }
}
