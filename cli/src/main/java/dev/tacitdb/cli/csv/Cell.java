package dev.tacitdb.cli.csv;

/**
 * A field of a file.
 *
 * @param line on which its row begins
 * @param text without its quotes, or without the spaces around it if it has none
 */
record Cell(long line, String text, boolean quoted) {
  /** NULL, where an empty field would make the whole row look empty. */
  static final String NULL = "\\N";

  private static final int SHOWN_CHARACTERS = 40;

  boolean isEmpty() {
    return text.isEmpty() && !quoted;
  }

  boolean isNull() {
    return !quoted && (text.isEmpty() || text.equals(NULL));
  }

  /** For a message. */
  String shown() {
    boolean cut = text.codePointCount(0, text.length()) > SHOWN_CHARACTERS;
    return '"'
        + (cut ? text.substring(0, text.offsetByCodePoints(0, SHOWN_CHARACTERS)) + "..." : text)
        + '"';
  }
}
