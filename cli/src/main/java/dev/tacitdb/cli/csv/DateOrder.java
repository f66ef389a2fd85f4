package dev.tacitdb.cli.csv;

import static java.lang.Integer.parseInt;
import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates, with or without a time. A year has four digits. A date that begins with it, or that
 * names its month in English, reads the same in either order.
 */
enum DateOrder implements Notation {
  DMY("(?<day>\\d\\d?)([-/.]) ?(?<month>\\d\\d?)\\2 ?(?<year>\\d{4})"),
  MDY("(?<month>\\d\\d?)([-/.]) ?(?<day>\\d\\d?)\\2 ?(?<year>\\d{4})");

  private static final List<Pattern> PLAIN =
      List.of(
          withTime("(?<year>\\d{4})([-/.])(?<month>\\d\\d?)\\2(?<day>\\d\\d?)"),
          withTime("(?<year>(?:19|20)\\d\\d)(?<month>\\d\\d)(?<day>\\d\\d)"),
          withTime("(?<day>\\d\\d?)[- ](?<month>[a-z]{3,9})[- ](?<year>\\d{4})"),
          withTime("(?<month>[a-z]{3,9}) (?<day>\\d\\d?),? (?<year>\\d{4})"));

  private final Pattern numeric;

  DateOrder(String date) {
    numeric = withTime(date);
  }

  /** The date as 2024-01-31, and then any time and any zone, each after a space. */
  @Override
  public @Nullable String read(String text) {
    Matcher parts = numeric.matcher(text);
    for (int i = 0; !parts.matches(); i++) {
      if (i == PLAIN.size()) {
        return null;
      }
      parts = PLAIN.get(i).matcher(text);
    }
    try {
      return LocalDate.of(
              parseInt(parts.group("year")),
              month(parts.group("month")),
              parseInt(parts.group("day")))
          + time(parts);
    } catch (DateTimeException noSuchDate) {
      return null;
    }
  }

  @Override
  public String description() {
    return "a date like 2024-01-31 or " + (this == DMY ? "31/01/2024" : "01/31/2024");
  }

  @Override
  public String option() {
    return "--date-order " + name().toLowerCase(Locale.ROOT);
  }

  private static Pattern withTime(String date) {
    return Pattern.compile(
        date
            + "(?:(?:T|,? +)(?<hour>[01]?\\d|2[0-3])(?<minute>:[0-5]\\d)(?<second>:[0-5]\\d(?:\\.\\d{1,9})?)?"
            + "\\h?(?<half>[AP]M)? ?(?<zone>Z|UTC|[+-]\\d\\d(?::?\\d\\d){0,2})?)?",
        Pattern.CASE_INSENSITIVE);
  }

  private static Month month(String text) {
    if (Character.isDigit(text.charAt(0))) {
      return Month.of(parseInt(text));
    }
    for (Month month : Month.values()) {
      if (month.name().regionMatches(true, 0, text, 0, text.length())) {
        return month;
      }
    }
    throw new DateTimeException("No such month");
  }

  private static String time(Matcher parts) {
    if (parts.group("hour") == null) {
      return "";
    }
    int hour = parseInt(parts.group("hour"));
    String half = parts.group("half");
    if (half != null) {
      if (hour > 12) {
        throw new DateTimeException("No such hour");
      }
      hour = hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
    }
    String zone = parts.group("zone");
    return (hour < 10 ? " 0" : " ")
        + hour
        + parts.group("minute")
        + requireNonNullElse(parts.group("second"), ":00")
        + (zone == null ? "" : " " + zone);
  }
}
