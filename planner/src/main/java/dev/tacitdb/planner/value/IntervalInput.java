package dev.tacitdb.planner.value;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.Interval;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.Ticks;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an interval in PostgreSQL's form, the SQL standard's or ISO 8601's. */
final class IntervalInput {
  private static final int MAX_LENGTH = 256;
  private static final String NUMBER = "(?:\\d+\\.?\\d*|\\.\\d+)";

  /** Its groups are a sign; then years-months, or hours:minutes:seconds, or a number and a unit. */
  private static final Pattern TERM =
      Pattern.compile(
          "\\G[\\s,]*([+-]?)\\s*(?:(\\d+)-(\\d++)(?!-)|(\\d+):(\\d+)(?::(\\d+\\.?\\d*)|(\\.\\d*))?|("
              + NUMBER
              + ")\\s*([a-z]*))");

  private static final Pattern ISO_TERM = Pattern.compile("\\G(t?)(-?" + NUMBER + ")([ymwdhs])");
  private static final Pattern ISO_FIELDS =
      Pattern.compile("p(\\d+)-(\\d+)-(\\d+)(?:t(\\d+):(\\d+):(" + NUMBER + "))?");

  private final String text;
  private final Set<TimeUnit> seen = EnumSet.noneOf(TimeUnit.class);
  private Interval sum = Interval.ZERO;

  private IntervalInput(String text) {
    this.text = text;
  }

  /** A last number with no unit counts the given one. */
  static Interval parse(String text, TimeUnit bareUnit) {
    var input = new IntervalInput(text);
    String terms = text.strip().toLowerCase(Locale.ROOT);
    if (terms.isEmpty() || terms.length() > MAX_LENGTH) {
      throw input.invalid();
    }
    try {
      return terms.startsWith("p") ? input.iso(terms) : input.traditional(terms, bareUnit);
    } catch (ArithmeticException e) {
      throw input.overflow();
    }
  }

  /** A fraction of a year is rounded to months, and any other spills into smaller fields. */
  static Interval of(BigDecimal count, TimeUnit unit) {
    BigDecimal months = count.multiply(BigDecimal.valueOf(unit.months()));
    if (unit.months() > 1) {
      months = months.setScale(0, RoundingMode.HALF_EVEN);
    }
    BigDecimal days =
        fraction(months)
            .multiply(BigDecimal.valueOf(Interval.DAYS_PER_MONTH))
            .add(count.multiply(BigDecimal.valueOf(unit.micros() / Ticks.DAY)));
    BigDecimal micros =
        fraction(days)
            .multiply(BigDecimal.valueOf(Ticks.DAY))
            .add(count.multiply(BigDecimal.valueOf(unit.micros() % Ticks.DAY)));
    return new Interval(
        months.toBigInteger().intValueExact(),
        days.toBigInteger().intValueExact(),
        micros.setScale(0, RoundingMode.HALF_EVEN).longValueExact());
  }

  private static BigDecimal fraction(BigDecimal number) {
    return number.remainder(BigDecimal.ONE);
  }

  private Interval traditional(String whole, TimeUnit bareUnit) {
    boolean ago = whole.endsWith(" ago");
    String body = whole.replaceFirst("^@", "").replaceFirst("\\s+ago$", "");
    List<MatchResult> terms = TERM.matcher(body).results().toList();
    if (terms.isEmpty() || terms.get(terms.size() - 1).end() < body.length()) {
      throw invalid();
    }
    TimeUnit unit = bareUnit;
    for (int i = terms.size() - 1; i >= 0; i--) {
      unit = addTerm(terms.get(i), unit);
    }
    return ago ? IntervalMath.negate(sum) : sum;
  }

  /** Gives the unit of a bare number before this term. */
  private TimeUnit addTerm(MatchResult term, TimeUnit bareUnit) {
    String sign = term.group(1);
    if (term.group(2) != null) {
      add(sign + term.group(2), TimeUnit.YEAR);
      add(sign + below(term.group(3), Interval.MONTHS_PER_YEAR), TimeUnit.MONTH);
      return bareUnit;
    }
    if (term.group(4) == null) {
      TimeUnit unit = term.group(9).isEmpty() ? bareUnit : unit(term.group(9));
      add(sign + term.group(8), unit);
      return unit == TimeUnit.HOUR ? TimeUnit.DAY : unit;
    }
    // With a fraction, two fields are minutes and seconds.
    boolean hasHours = term.group(7) == null;
    String seconds = hasHours ? term.group(6) : term.group(5) + term.group(7);
    add(sign + (hasHours ? term.group(4) : "0"), TimeUnit.HOUR);
    add(sign + below(term.group(hasHours ? 5 : 4), 60), TimeUnit.MINUTE);
    add(sign + below(seconds == null ? "0" : seconds, 61), TimeUnit.SECOND);
    return TimeUnit.DAY;
  }

  private Interval iso(String whole) {
    String designated = ISO_FIELDS.matcher(whole).matches() ? withDesignators(whole) : whole;
    String body = designated.substring(1).replaceFirst("t$", "");
    Matcher term = ISO_TERM.matcher(body);
    boolean time = false;
    int end = 0;
    for (; term.find(); end = term.end()) {
      time |= !term.group(1).isEmpty();
      TimeUnit unit = !time && term.group(3).equals("m") ? TimeUnit.MONTH : unit(term.group(3));
      if (time != unit.compareTo(TimeUnit.DAY) < 0) {
        throw invalid();
      }
      add(term.group(2), unit);
    }
    if (whole.length() == 1 || end < body.length()) {
      throw invalid();
    }
    return sum;
  }

  private static String withDesignators(String fields) {
    return ISO_FIELDS
        .matcher(fields)
        .replaceFirst(fields.contains("t") ? "p$1y$2m$3dt$4h$5m$6s" : "p$1y$2m$3d");
  }

  private TimeUnit unit(String name) {
    return TimeUnit.named(name).filter(u -> u != TimeUnit.QUARTER).orElseThrow(this::invalid);
  }

  private void add(String count, TimeUnit unit) {
    if (!seen.add(unit)) {
      throw invalid();
    }
    sum = IntervalMath.plus(sum, of(new BigDecimal(count), unit));
  }

  private String below(String count, int limit) {
    if (new BigDecimal(count).compareTo(BigDecimal.valueOf(limit)) >= 0) {
      throw overflow();
    }
    return count;
  }

  private Refusal overflow() {
    return new Refusal(
        SqlState.INTERVAL_FIELD_OVERFLOW, "A field of \"" + text + "\" is out of range");
  }

  private Refusal invalid() {
    return new Refusal(
        SqlState.INVALID_DATETIME_FORMAT,
        "\"" + text + "\" is not an interval. Write it like '1 year 2 days 03:04:05'");
  }
}
