package dev.tacitdb.planner.format;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.format.TimeTemplate.Part;
import dev.tacitdb.protocol.SqlState;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** to_date and to_timestamp. Without FX they are as forgiving of spaces as PostgreSQL's. */
public final class TimeReader {
  private static final Pattern NUMBER = Pattern.compile("\\s*([+-]?\\d+)");
  private static final Pattern WORDY =
      Pattern.compile("MONTH|MON|RM|DAY|DY|[AP]\\.?M\\.?|A\\.?D\\.?|B\\.?C\\.?|TZH|FX");

  private final String text;
  private final TimeFields fields = new TimeFields();
  private int position;
  private boolean exact;

  /** How many more spaces and separators have been read than the template has. */
  private int surplus;

  private TimeReader(String text) {
    this.text = text;
  }

  /** An error is a Refusal, or a DateTimeException for a field that is out of range. */
  public static ZonedDateTime read(String text, String template, ZoneId zone) {
    var reader = new TimeReader(text);
    List<Part> parts = TimeTemplate.parts(template);
    for (int i = 0; i < parts.size() && reader.position < text.length(); i++) {
      Part part = parts.get(i);
      reader.exact |= part.field().equals("FX");
      if (i == 0 || !part.isText()) {
        reader.skipSpaces();
      }
      if (part.isText()) {
        reader.skip(part.spelling().charAt(0));
      } else {
        reader.field(part, i + 1 < parts.size() && beginsWithDigit(parts.get(i + 1)));
        reader.surplus = 0;
        reader.skipSpaces();
      }
    }
    return reader.fields.resolve(zone);
  }

  private void field(Part part, boolean digitFollows) {
    String field = part.field();
    switch (field) {
      case "FX" -> {}
      case "MONTH" -> fields.put("MM", choice(part, CalendarNames.MONTHS) + 1);
      case "MON" ->
          fields.put("MM", choice(part, CalendarNames.abbreviated(CalendarNames.MONTHS)) + 1);
      case "RM" -> fields.put("MM", choice(part, CalendarNames.ROMAN_MONTHS) + 1);
      case "DAY" -> choice(part, CalendarNames.DAYS);
      case "DY" -> choice(part, CalendarNames.abbreviated(CalendarNames.DAYS));
      case "AM", "PM" -> fields.put("PM", choice(part, List.of("AM", "PM")));
      case "A.M.", "P.M." -> fields.put("PM", choice(part, List.of("A.M.", "P.M.")));
      case "AD", "BC" -> fields.put("BC", choice(part, List.of("AD", "BC")));
      case "A.D.", "B.C." -> fields.put("BC", choice(part, List.of("A.D.", "B.C.")));
      case "TZ", "OF", "CC", "Y,YYY" ->
          throw Refusal.unsupported(field + " in to_date or to_timestamp");
      case "TZH" -> {
        boolean signed = position < text.length() && "+- ".indexOf(text.charAt(position)) >= 0;
        boolean skipped = !signed && surplus > 0;
        fields.put("WEST", text.startsWith("-", skipped ? position - 1 : position) ? 1 : 0);
        position += signed ? 1 : 0;
        number(part, digitFollows);
      }
      default -> number(part, digitFollows);
    }
  }

  /** A number has its field's width only where nothing else shows its end. */
  private void number(Part part, boolean digitFollows) {
    skipAllSpaces();
    boolean fixed = digitFollows && part.padded() && part.suffix().isEmpty();
    int end = fixed ? position + TimeFields.width(part.field()) : text.length();
    Matcher number = NUMBER.matcher(text).region(position, Math.min(end, text.length()));
    if (!number.lookingAt() || (fixed && number.end() < end)) {
      throw invalid(part);
    }
    fields.putDigits(part.field(), number.group(1));
    position = Math.min(number.end() + part.suffix().length(), text.length());
  }

  /** The position of the longest of the words that comes next. */
  private int choice(Part part, List<String> words) {
    int best = -1;
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      boolean longer = best < 0 || word.length() > words.get(best).length();
      best = longer && text.regionMatches(true, position, word, 0, word.length()) ? i : best;
    }
    if (best < 0) {
      throw invalid(part);
    }
    position += words.get(best).length();
    return best;
  }

  /** A separator passes any other or none. A letter passes any character. */
  private void skip(char expected) {
    if (position == text.length()) {
      return;
    }
    if (!exact && isSeparator(expected)) {
      int found = isSeparator(text.charAt(position)) ? 1 : 0;
      position += found;
      surplus += found - 1;
    } else if (!exact && surplus > 0) {
      surplus--;
    } else {
      position = text.offsetByCodePoints(position, 1);
    }
  }

  private void skipSpaces() {
    if (!exact) {
      skipAllSpaces();
    }
  }

  private void skipAllSpaces() {
    for (; position < text.length() && Character.isWhitespace(text.charAt(position)); position++) {
      surplus++;
    }
  }

  private static boolean isSeparator(char character) {
    return character < 0x7f && !Character.isLetterOrDigit(character);
  }

  private static boolean beginsWithDigit(Part part) {
    return part.isText()
        ? Character.isDigit(part.spelling().charAt(0))
        : !WORDY.matcher(part.field()).matches();
  }

  private Refusal invalid(Part part) {
    return new Refusal(
        SqlState.INVALID_DATETIME_FORMAT,
        "\"%s\" has no %s at character %d".formatted(text, part.spelling(), position + 1));
  }
}
