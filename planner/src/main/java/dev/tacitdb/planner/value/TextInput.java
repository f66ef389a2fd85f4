package dev.tacitdb.planner.value;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads values from text by PostgreSQL's input rules. */
public final class TextInput {
  /** Far beyond a double's range. It keeps the cost of reading and rescaling a number small. */
  private static final int MAX_NUMBER_DIGITS = 2000;

  private static final Pattern INTEGER = Pattern.compile("[+-]?\\d+");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d+)([eE][+-]?\\d{1,9})?");
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|[+-]?inf(inity)?");
  private static final Pattern DATE_TIME =
      Pattern.compile(
          "(?i)(?<year>\\d{4})(?<mark>[-/.]?)(?<month>\\d\\d?)\\k<mark>(?<day>\\d\\d?)"
              + "((\\s+|T)(?<hour>\\d\\d?):(?<minute>\\d\\d?)"
              + "(:(?<second>\\d\\d?(\\.\\d{0,30})?))?)?"
              + "\\s*(Z|UTC|GMT|[+-]\\d\\d?(:?\\d\\d){0,2})?");
  private static final Pattern OTHER_DATE_STYLE =
      Pattern.compile(
          "(?i)(now|today|tomorrow|yesterday|epoch|-?infinity)|\\d\\d?[-/]\\d\\d?[-/]\\d+.*"
              + "|.*\\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|bc\\b).*");

  private TextInput() {}

  static boolean bool(String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    if (!word.isEmpty()) {
      if ("true".startsWith(word) || "yes".startsWith(word) || word.matches("on|1")) {
        return true;
      }
      if ("false".startsWith(word) || "no".startsWith(word) || word.matches("off?|0")) {
        return false;
      }
    }
    throw invalid("boolean", text);
  }

  static BigDecimal integer(String text) {
    if (!INTEGER.matcher(text.strip()).matches()) {
      throw invalid("integer", text);
    }
    return decimal(text);
  }

  public static BigDecimal decimal(String text) {
    String number = text.strip();
    if (NOT_FINITE.matcher(number).matches()) {
      throw Refusal.unsupported("A DECIMAL that is NaN or infinite");
    }
    if (!NUMBER.matcher(number).matches()) {
      throw invalid("number", text);
    }
    if (number.length() > MAX_NUMBER_DIGITS) {
      throw tooManyDigits();
    }
    return bounded(new BigDecimal(number));
  }

  /** A finite number stays exact, so that it is rounded only once. */
  static Number floating(String text) {
    String number = text.strip().toLowerCase(Locale.ROOT);
    if (!NOT_FINITE.matcher(number).matches()) {
      return decimal(text);
    }
    if (number.equals("nan")) {
      return Double.NaN;
    }
    return number.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
  }

  static BigDecimal bounded(BigDecimal number) {
    if (Math.abs((long) number.scale()) > MAX_NUMBER_DIGITS) {
      throw tooManyDigits();
    }
    return number;
  }

  static LocalDate date(String text) {
    return dateOf(fields(text), text);
  }

  /** As in PostgreSQL, a time zone is read and ignored. */
  static LocalDateTime timestamp(String text) {
    Matcher fields = fields(text);
    LocalDateTime midnight = dateOf(fields, text).atTime(LocalTime.MIDNIGHT);
    if (fields.group("hour") == null) {
      return midnight;
    }
    int minute = Integer.parseInt(fields.group("minute"));
    String second = fields.group("second");
    long micros =
        new BigDecimal(second == null ? "0" : second)
            .setScale(6, RoundingMode.HALF_EVEN)
            .unscaledValue()
            .longValue();
    Duration time =
        Duration.ofHours(Integer.parseInt(fields.group("hour")))
            .plusMinutes(minute)
            .plus(micros, ChronoUnit.MICROS);
    if (minute > 59 || micros > 60_000_000 || time.compareTo(Duration.ofDays(1)) > 0) {
      throw fieldOverflow(text);
    }
    return midnight.plus(time);
  }

  private static Matcher fields(String text) {
    Matcher fields = DATE_TIME.matcher(text.strip());
    if (fields.matches()) {
      return fields;
    }
    if (OTHER_DATE_STYLE.matcher(text.strip()).matches()) {
      throw Refusal.unsupported("A date that is not written as YYYY-MM-DD");
    }
    throw new Refusal(
        SqlState.INVALID_DATETIME_FORMAT,
        "\"" + text + "\" is not a date or timestamp. Write YYYY-MM-DD [HH:MM:SS]");
  }

  private static LocalDate dateOf(Matcher fields, String text) {
    try {
      return LocalDate.of(
          Integer.parseInt(fields.group("year")),
          Integer.parseInt(fields.group("month")),
          Integer.parseInt(fields.group("day")));
    } catch (DateTimeException e) {
      throw fieldOverflow(text);
    }
  }

  private static Refusal fieldOverflow(String text) {
    return new Refusal(
        SqlState.DATETIME_FIELD_OVERFLOW, "A field of \"" + text + "\" is out of range");
  }

  private static Refusal tooManyDigits() {
    return new Refusal(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "A number has too many digits");
  }

  private static Refusal invalid(String what, String text) {
    return new Refusal(
        SqlState.INVALID_TEXT_REPRESENTATION, "\"" + text + "\" is not a valid " + what);
  }
}
