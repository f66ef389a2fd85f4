package dev.tacitdb.planner.settings;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The value of a setting that limits a wait. Zero means no limit. */
record Timeout(int millis) {
  private static final Pattern FORM = Pattern.compile("\\s*(\\d+\\.?\\d*)\\s*([a-z]*)\\s*");
  private static final List<String> UNITS = List.of("d", "h", "min", "s", "ms", "", "us");
  private static final double[] UNIT_MILLIS = {864e5, 36e5, 6e4, 1e3, 1, 1, 1e-3};

  static Timeout read(String text) {
    Matcher match = FORM.matcher(text);
    int unit = match.matches() ? UNITS.indexOf(match.group(2)) : -1;
    double millis =
        unit < 0 ? -1 : Math.rint(Double.parseDouble(match.group(1)) * UNIT_MILLIS[unit]);
    if (millis < 0 || millis > Integer.MAX_VALUE) {
      throw new Refusal(
          SqlState.INVALID_PARAMETER_VALUE,
          "A timeout is a time of up to 24 days, such as 500, '2s' or '1min'");
    }
    return new Timeout((int) millis);
  }

  /** In the largest unit that divides it. */
  @Override
  public String toString() {
    int unit = 0;
    while (millis % UNIT_MILLIS[unit] != 0) {
      unit++;
    }
    return millis == 0 ? "0" : (int) (millis / UNIT_MILLIS[unit]) + UNITS.get(unit);
  }
}
