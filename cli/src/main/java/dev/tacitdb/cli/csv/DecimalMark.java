package dev.tacitdb.cli.csv;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers, with or without marks between thousands, and with an accountant's minus too. */
enum DecimalMark implements Notation {
  POINT("\\.", ","),
  COMMA(",", ".");

  private static final int MAX_CHARACTERS = 400;
  private static final Pattern PLAIN = Pattern.compile("(?i)[+-]?(\\d+|inf|infinity)|nan");
  private static final Pattern NEGATIVE = Pattern.compile("[-\\u2212](.+)|\\((.+)\\)|(.+)-");
  private static final Pattern NOT_DIGIT = Pattern.compile("\\D");

  private final Pattern unsigned;

  DecimalMark(String decimal, String thousands) {
    unsigned =
        Pattern.compile(
            ("(?=%1$s?\\d)(?:(?<whole>\\d*)|(?<grouped>[1-9]\\d{0,2}(?<mark>[%2$s'\\u2019\\p{Zs}])"
                    + "\\d{3}(?:\\k<mark>\\d{3})*))(?:%1$s(?<fraction>\\d+))?(?<power>[eE][+-]?\\d{1,3})?")
                .formatted(decimal, thousands));
  }

  @Override
  public @Nullable String read(String text) {
    if (text.length() > MAX_CHARACTERS) {
      return null;
    }
    if (PLAIN.matcher(text).matches()) {
      return text;
    }
    Matcher minus = NEGATIVE.matcher(text);
    boolean negative = minus.matches();
    Matcher number =
        unsigned.matcher(
            negative ? minus.replaceFirst("$1$2$3") : text.substring(text.startsWith("+") ? 1 : 0));
    if (!number.matches()) {
      return null;
    }
    String grouped = number.group("grouped");
    String fraction = number.group("fraction");
    return (negative ? "-" : "")
        + (grouped == null ? number.group("whole") : NOT_DIGIT.matcher(grouped).replaceAll(""))
        + (fraction == null ? "" : "." + fraction)
        + requireNonNullElse(number.group("power"), "");
  }

  @Override
  public String description() {
    return this == POINT ? "a number like 1234.5" : "a number like 1234,5";
  }

  @Override
  public String option() {
    return "--decimal " + name().toLowerCase(Locale.ROOT);
  }
}
