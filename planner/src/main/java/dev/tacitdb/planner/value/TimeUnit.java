package dev.tacitdb.planner.value;

import dev.tacitdb.protocol.Ticks;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The units of intervals, date_trunc and extract. The engine and stored formulas know them by their
 * ordinals.
 */
public enum TimeUnit {
  MICROSECOND("us|usec(ond)?s?|microseconds?", 1, 0),
  MILLISECOND("ms|msec(ond)?s?|milliseconds?", 1000, 0),
  SECOND("s|sec(ond)?s?", Ticks.SECOND, 0),
  MINUTE("m|min(ute)?s?", Ticks.MINUTE, 0),
  HOUR("h|hrs?|hours?", Ticks.HOUR, 0),
  DAY("d|days?", Ticks.DAY, 0),
  WEEK("w|weeks?", 7 * Ticks.DAY, 0),
  MONTH("mon(th)?s?", 0, 1),
  QUARTER("qtr|quarter", 0, 3),
  YEAR("y|yrs?|years?", 0, 12),
  DECADE("decs?|decades?", 0, 120),
  CENTURY("c|cent|century|centuries", 0, 1200),
  MILLENNIUM("mils?|millennium|millennia", 0, 12_000);

  private final Pattern spellings;
  private final long micros;
  private final int months;

  TimeUnit(String spellings, long micros, int months) {
    this.spellings = Pattern.compile(spellings);
    this.micros = micros;
    this.months = months;
  }

  public static Optional<TimeUnit> named(String name) {
    String word = name.toLowerCase(Locale.ROOT);
    return Arrays.stream(values()).filter(unit -> unit.spellings.matcher(word).matches()).findAny();
  }

  /** Zero for a month and longer. */
  public long micros() {
    return micros;
  }

  /** Zero for a week and shorter. */
  public int months() {
    return months;
  }
}
