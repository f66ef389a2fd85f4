package dev.tacitdb.planner.value;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads values from text by PostgreSQL's input rules. */
public final class TextInput {
  /** Far beyond a double's range. It keeps the cost of reading and rescaling a number small. */
  private static final int MAX_NUMBER_DIGITS = 2000;

  private static final Pattern INTEGER = Pattern.compile("[+-]?\\d+");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d+)([eE][+-]?\\d{1,9})?");
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|[+-]?inf(inity)?");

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

  private static Refusal tooManyDigits() {
    return new Refusal(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "A number has too many digits");
  }

  static Refusal invalid(String what, String text) {
    return new Refusal(
        SqlState.INVALID_TEXT_REPRESENTATION, "\"" + text + "\" is not a valid " + what);
  }
}
