package dev.tacitdb.cli.csv;

import java.util.regex.Pattern;

/**
 * An apostrophe before text that a spreadsheet would take for a formula. Such text that has
 * apostrophes already gets one more, so that the guard can be taken off again.
 */
final class FormulaGuard {
  /** Spreadsheets in East Asia take the full-width signs too. */
  private static final Pattern FORMULA =
      Pattern.compile("'*+(?:[\\t\\r\\n]|[\\p{Z}\\p{C}]*+[-=+@\\uFF0D\\uFF1D\\uFF0B\\uFF20])");

  private FormulaGuard() {}

  static String add(String text) {
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }

  static boolean isOn(String text) {
    return text.startsWith("'") && FORMULA.matcher(text).lookingAt();
  }
}
