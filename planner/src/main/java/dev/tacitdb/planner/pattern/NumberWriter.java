package dev.tacitdb.planner.pattern;

import dev.tacitdb.planner.pattern.NumberPicture.Item;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** PostgreSQL's to_char, for numbers. */
public final class NumberWriter {
  private final NumberPicture picture;
  private final boolean fills;
  private final boolean negative;

  /** One for each digit and for the point, with a space where nothing is shown. */
  private final String places;

  private final StringBuilder text = new StringBuilder();
  private int written;
  private boolean begun;

  private NumberWriter(NumberPicture picture, BigDecimal value, int mostDigits) {
    this.picture = picture;
    this.fills = !picture.has("FM");
    String before = picture.digits(false);
    String after = picture.digits(true);
    int wholeDigits = value.abs().toBigInteger().toString().length();
    int scale = Math.max(0, Math.min(after.length(), mostDigits - wholeDigits));
    boolean isFloat = mostDigits != Integer.MAX_VALUE;
    BigDecimal rounded =
        value.setScale(scale, isFloat ? RoundingMode.HALF_EVEN : RoundingMode.HALF_UP);
    negative = (isFloat ? value : rounded).signum() < 0;
    String[] parts = (rounded.abs().toPlainString() + ".").split("\\.", -1);
    String point = scale > 0 ? "." : "";
    places =
        parts[0].length() > before.length()
            ? "#".repeat(before.length()) + point + "#".repeat(scale)
            : whole(parts[0], before, scale > 0) + fraction(point, parts[1], after);
  }

  public static String exact(BigDecimal value, String picture) {
    return floating(value, Integer.MAX_VALUE, picture);
  }

  /** A float shows no more places than its type has digits for. */
  public static String floating(BigDecimal value, int mostDigits, String picture) {
    return new NumberWriter(NumberPicture.of(picture), value, mostDigits).write();
  }

  private static String whole(String digits, String keys, boolean hasFraction) {
    String shown = digits.equals("0") && hasFraction ? "" : digits;
    int zeros = keys.contains("0") ? keys.length() - keys.indexOf('0') - shown.length() : 0;
    shown = "0".repeat(Math.max(zeros, 0)) + shown;
    return " ".repeat(keys.length() - shown.length()) + shown;
  }

  private String fraction(String point, String digits, String keys) {
    int kept = digits.length();
    while (!fills && kept > keys.lastIndexOf('0') + 1 && digits.charAt(kept - 1) == '0') {
      kept--;
    }
    return point + digits.substring(0, kept);
  }

  private String write() {
    List<Item> items = picture.items();
    int lastPlace = items.size() - 1;
    while (lastPlace >= 0 && !isPlace(items.get(lastPlace))) {
      lastPlace--;
    }
    boolean signFollows =
        items.subList(lastPlace + 1, items.size()).stream().anyMatch(i -> i.key().equals("S"));
    for (int i = 0; i < items.size(); i++) {
      if (isPlace(items.get(i))) {
        writePlace(signFollows ? "" : leadingSign());
      } else {
        text.append(other(items.get(i)));
      }
      if (i == lastPlace && signFollows) {
        text.append(negative ? "-" : "+");
      } else if (i == lastPlace && picture.has("PR")) {
        text.append(negative ? ">" : blank());
      }
    }
    return text.toString();
  }

  private static boolean isPlace(Item item) {
    return item.isDigit() || item.key().equals(".");
  }

  private void writePlace(String sign) {
    if (written == places.length()) {
      return;
    }
    char place = places.charAt(written++);
    if (place == ' ') {
      text.append(blank());
      return;
    }
    // A number is never a lone point.
    text.append(begun ? "" : sign + (places.strip().equals(".") ? "0" : "")).append(place);
    begun = true;
  }

  private String leadingSign() {
    if (picture.has("MI") || picture.has("SG")) {
      return "";
    }
    if (negative) {
      return picture.has("PR") ? "<" : "-";
    }
    return picture.has("S") ? "+" : blank();
  }

  private String other(Item item) {
    return switch (item.key()) {
      case "" -> item.text();
      case "," -> begun ? "," : blank();
      case "L" -> " ";
      case "MI" -> negative ? "-" : blank();
      case "PL" -> negative ? blank() : "+";
      case "SG" -> negative ? "-" : "+";
      case "TH" -> item.text().equals("TH") ? ordinal().toUpperCase(Locale.ROOT) : ordinal();
      default -> "";
    };
  }

  private String ordinal() {
    if (negative || picture.has(".") || places.contains("#") || places.isEmpty()) {
      return "";
    }
    int last = places.charAt(places.length() - 1) - '0';
    boolean teen = places.startsWith("1", places.length() - 2);
    return teen || last > 3 ? "th" : List.of("th", "st", "nd", "rd").get(last);
  }

  private String blank() {
    return fills ? " " : "";
  }
}
