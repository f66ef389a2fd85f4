package dev.tacitdb.planner.value;

import static java.util.Map.entry;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A span of time. With no time zones every day has 24 hours, so days count as microseconds. */
public record Interval(int months, long micros) {
  private static final long SECOND = 1_000_000;
  private static final long MINUTE = 60 * SECOND;
  private static final long HOUR = 60 * MINUTE;
  private static final long DAY = 24 * HOUR;
  private static final long DAYS_PER_MONTH = 30;
  private static final Interval ZERO = new Interval(0, 0);

  private static final Map<String, Interval> UNITS =
      Map.ofEntries(
          entry("millennium|millennia", new Interval(12_000, 0)),
          entry("century|centuries", new Interval(1200, 0)),
          entry("decades?", new Interval(120, 0)),
          entry("y|yrs?|years?", new Interval(12, 0)),
          entry("mons?|months?", new Interval(1, 0)),
          entry("w|weeks?", new Interval(0, 7 * DAY)),
          entry("d|days?", new Interval(0, DAY)),
          entry("h|hrs?|hours?", new Interval(0, HOUR)),
          entry("m|mins?|minutes?", new Interval(0, MINUTE)),
          entry("s|secs?|seconds?", new Interval(0, SECOND)),
          entry("ms|msecs?|milliseconds?", new Interval(0, 1000)),
          entry("us|usecs?|microseconds?", new Interval(0, 1)));
  private static final Pattern TERM =
      Pattern.compile(
          "\\G\\s*(?<sign>[+-]?)(?<number>\\d{1,19}+(\\.\\d{1,19})?)"
              + "(:(?<minutes>[0-5]?\\d)(:(?<seconds>[0-5]?\\d(\\.\\d{1,19})?))?"
              + "|\\s*(?<unit>[a-z]+)|$)");

  /** Reads {@code 1 year -2 days 03:04:05}. A bare number counts whole units of the given kind. */
  public static Interval parse(String text, String bareUnit) {
    String terms = text.strip().toLowerCase(Locale.ROOT);
    if (terms.matches("p[\\dt].*|[+-]?\\d+-\\d.*")) {
      throw Refusal.unsupported("An interval in ISO 8601 or year-month form");
    }
    boolean ago = terms.endsWith(" ago");
    terms = ago ? terms.substring(0, terms.length() - " ago".length()) : terms;
    Matcher term = TERM.matcher(terms);
    Interval sum = ZERO;
    int end = 0;
    try {
      while (term.find()) {
        int sign = term.group("sign").equals("-") == ago ? 1 : -1;
        sum = sum.plus(magnitude(term, bareUnit).times(BigDecimal.valueOf(sign)));
        end = term.end();
      }
    } catch (ArithmeticException e) {
      throw new Refusal(SqlState.DATETIME_FIELD_OVERFLOW, "\"" + text + "\" is out of range");
    }
    if (end == 0 || end < terms.length()) {
      throw invalid(text);
    }
    return sum;
  }

  private static Interval magnitude(Matcher term, String bareUnit) {
    var number = new BigDecimal(term.group("number"));
    if (term.group("unit") == null && term.group("minutes") == null) {
      boolean whole = !bareUnit.equals("second");
      return unit(bareUnit).times(whole ? number.setScale(0, RoundingMode.DOWN) : number);
    }
    if (!bareUnit.equals("second")) {
      throw Refusal.unsupported("An interval with units both in and after its string");
    }
    if (term.group("unit") != null) {
      return unit(term.group("unit")).times(number);
    }
    String seconds = term.group("seconds");
    return unit("h")
        .times(number)
        .plus(unit("m").times(new BigDecimal(term.group("minutes"))))
        .plus(unit("s").times(new BigDecimal(seconds == null ? "0" : seconds)));
  }

  private static Interval unit(String name) {
    return UNITS.entrySet().stream()
        .filter(unit -> name.matches(unit.getKey()))
        .map(Map.Entry::getValue)
        .findAny()
        .orElseThrow(() -> invalid(name));
  }

  private Interval plus(Interval other) {
    return new Interval(Math.addExact(months, other.months), Math.addExact(micros, other.micros));
  }

  /** A fraction of a year is rounded to months, and a fraction of a month spills into days. */
  private Interval times(BigDecimal factor) {
    BigDecimal allMonths = factor.multiply(BigDecimal.valueOf(months));
    if (months > 1) {
      allMonths = allMonths.setScale(0, RoundingMode.HALF_EVEN);
    }
    BigDecimal wholeMonths = allMonths.setScale(0, RoundingMode.DOWN);
    BigDecimal spill =
        allMonths.subtract(wholeMonths).multiply(BigDecimal.valueOf(DAYS_PER_MONTH * DAY));
    BigDecimal allMicros = factor.multiply(BigDecimal.valueOf(micros)).add(spill);
    return new Interval(
        wholeMonths.intValueExact(),
        allMicros.setScale(0, RoundingMode.HALF_EVEN).longValueExact());
  }

  private static Refusal invalid(String text) {
    return new Refusal(
        SqlState.INVALID_DATETIME_FORMAT,
        "\"" + text + "\" is not an interval. Write it like '1 year 2 days 03:04:05'");
  }
}
