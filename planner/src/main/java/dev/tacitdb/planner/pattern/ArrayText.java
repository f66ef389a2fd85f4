package dev.tacitdb.planner.pattern;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an array that is written as text, such as <code>{1,"a b",NULL}</code>. */
public final class ArrayText {
  private static final Pattern EMPTY = Pattern.compile("\\{\\s*+}");
  private static final Pattern ITEM =
      Pattern.compile(
          "\\G\\s*+(?:\"(?<quoted>(?:[^\"\\\\]|\\\\.)*+)\"\\s*+|(?<bare>(?:[^\"\\\\,{}]|\\\\.)++))"
              + "(?:,|(?<last>}\\z))",
          Pattern.DOTALL);

  private ArrayText() {}

  public static List<@Nullable String> items(String text) {
    String array = text.strip();
    List<@Nullable String> items = new ArrayList<>();
    if (EMPTY.matcher(array).matches()) {
      return items;
    }
    if (array.startsWith("{{") || array.startsWith("[")) {
      throw Refusal.unsupported("An array with dimensions");
    }
    Matcher item = ITEM.matcher(array.startsWith("{") ? array.substring(1) : "");
    while (item.find()) {
      boolean bare = item.group("bare") != null;
      String escaped = bare ? item.group("bare").strip() : item.group("quoted");
      items.add(
          bare && escaped.equalsIgnoreCase("null")
              ? null
              : escaped.replaceAll("(?s)\\\\(.)", "$1"));
      if (item.group("last") != null) {
        return items;
      }
    }
    throw new Refusal(
        SqlState.INVALID_TEXT_REPRESENTATION,
        "An array is written as '{1, 2}' or '{\"a\", \"b\"}'");
  }
}
