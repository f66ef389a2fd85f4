package dev.tacitdb.planner.pattern;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The second argument of to_char and to_number, for numbers. The locale is "C". */
record NumberPicture(List<Item> items) {
  private static final Pattern ITEM =
      Pattern.compile(
          "(?<key>[09.,]|EEEE|FM|MI|PL|PR|RN|SG|TH|[BCDGLSV]|eeee|fm|mi|pl|pr|rn|sg|th|[bcdglsv])"
              + "|\"(?<quoted>[^\"]*+)\"?|\\\\(?<quote>\")|.",
          Pattern.DOTALL);

  /** A key in upper case, or an empty one for text that stands for itself. */
  record Item(String key, String text) {
    boolean isDigit() {
      return key.equals("9") || key.equals("0");
    }
  }

  static NumberPicture of(String picture) {
    List<Item> items = new ArrayList<>();
    for (Matcher item = ITEM.matcher(picture); item.find(); ) {
      String text =
          item.group(item.group("quoted") != null ? 2 : item.group("quote") != null ? 3 : 0);
      String key = item.group("key") == null ? "" : text.toUpperCase(Locale.ROOT);
      if (List.of("EEEE", "RN", "V", "B", "C").contains(key)) {
        throw Refusal.unsupported(key + " in the picture of a number");
      }
      items.add(new Item(key.equals("D") ? "." : key.equals("G") ? "," : key, text));
    }
    var result = new NumberPicture(items);
    boolean otherSign = result.has("MI") || result.has("PL") || result.has("SG");
    long signs = result.count("S") + result.count("PR") + (otherSign ? 1 : 0);
    if (result.count(".") > 1 || signs > 1) {
      throw new Refusal(
          SqlState.SYNTAX_ERROR, "The picture of a number can have one point and one kind of sign");
    }
    if (result.has(".") && result.digits(true).isEmpty()) {
      throw Refusal.unsupported("The picture of a number with no digit after its point");
    }
    return result;
  }

  boolean has(String key) {
    return count(key) > 0;
  }

  /** The keys of the digits before the point, or after it. */
  String digits(boolean afterPoint) {
    var digits = new StringBuilder();
    boolean after = false;
    for (Item item : items) {
      after |= item.key().equals(".");
      digits.append(item.isDigit() && after == afterPoint ? item.key() : "");
    }
    return digits.toString();
  }

  private long count(String key) {
    return items.stream().filter(item -> item.key().equals(key)).count();
  }
}
