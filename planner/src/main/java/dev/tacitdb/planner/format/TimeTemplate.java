package dev.tacitdb.planner.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a template such as {@code FMDay, DDth "of" Month} into its parts. */
final class TimeTemplate {
  /** Where one begins another, the longer comes first. */
  private static final String FIELDS =
      "A\\.D\\.|A\\.M\\.|AD|AM|B\\.C\\.|BC|CC|DAY|DDD|DD|DY|D|FF[1-6]|FX|HH24|HH12|HH|IDDD|ID|IW"
          + "|IYYY|IYY|IY|I|J|MI|MM|MONTH|MON|MS|OF|P\\.M\\.|PM|Q|RM|SSSSS|SSSS|SS|TZH|TZM|TZ|US|WW"
          + "|W|Y,YYY|YYYY|YYY|YY|Y";

  private static final Pattern PART =
      Pattern.compile(
          "(?<prefix>FM|fm|TM|tm)?(?<field>Day|Dy|Month|Mon|%s|%s)(?<suffix>TH|th)?"
                  .formatted(FIELDS, FIELDS.toLowerCase(Locale.ROOT))
              + "|FM|fm|TM|tm|\"(?<quoted>(?:[^\"\\\\]|\\\\.?)*+)\"?|(?:\\\\(?=\"))?(?<plain>.)",
          Pattern.DOTALL);

  /**
   * A field, or one character of text.
   *
   * @param field in upper case, and empty for text
   * @param spelling the field as it was written, or the character
   * @param padded false after FM
   * @param suffix TH, th or empty
   */
  record Part(String field, String spelling, boolean padded, String suffix) {
    boolean isText() {
      return field.isEmpty();
    }
  }

  private TimeTemplate() {}

  static List<Part> parts(String template) {
    List<Part> parts = new ArrayList<>();
    for (Matcher match = PART.matcher(template); match.find(); ) {
      String field = match.group("field");
      if (field != null) {
        String suffix = match.group("suffix") == null ? "" : match.group("suffix");
        parts.add(
            new Part(field.toUpperCase(Locale.ROOT), field, match.group("prefix") == null, suffix));
      } else if (match.group("plain") != null) {
        parts.add(text(match.group("plain")));
      } else if (match.group("quoted") != null) {
        match
            .group("quoted")
            .replaceAll("(?s)\\\\(.)", "$1")
            .codePoints()
            .forEach(character -> parts.add(text(Character.toString(character))));
      }
    }
    return parts;
  }

  private static Part text(String character) {
    return new Part("", character, false, "");
  }
}
