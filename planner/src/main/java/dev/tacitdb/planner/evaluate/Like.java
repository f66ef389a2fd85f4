package dev.tacitdb.planner.evaluate;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.message.Fault;
import java.util.stream.IntStream;

/** LIKE. Calcite's goes by a backtracking regular expression, whose time can be exponential. */
final class Like {
  private static final int ANY_TEXT = -1;
  private static final int ANY_CHARACTER = -2;

  private Like() {}

  /** After a mismatch, only the last percent sign needs to take one more character. */
  static boolean matches(String text, String pattern) {
    int[] tokens = tokens(pattern);
    int[] characters = text.codePoints().toArray();
    int token = 0;
    int retryToken = -1;
    int retryAt = 0;
    int at = 0;
    while (at < characters.length) {
      if (token < tokens.length && tokens[token] == ANY_TEXT) {
        retryToken = ++token;
        retryAt = at;
      } else if (token < tokens.length
          && (tokens[token] == ANY_CHARACTER || tokens[token] == characters[at])) {
        token++;
        at++;
      } else if (retryToken >= 0) {
        token = retryToken;
        at = ++retryAt;
      } else {
        return false;
      }
    }
    return IntStream.range(token, tokens.length).allMatch(rest -> tokens[rest] == ANY_TEXT);
  }

  private static int[] tokens(String pattern) {
    IntStream.Builder tokens = IntStream.builder();
    boolean escaped = false;
    for (int character : pattern.codePoints().toArray()) {
      if (escaped) {
        tokens.add(character);
      } else if (character != '\\') {
        tokens.add(character == '%' ? ANY_TEXT : character == '_' ? ANY_CHARACTER : character);
      }
      escaped = !escaped && character == '\\';
    }
    if (escaped) {
      throw Refusal.of(Fault.TRAILING_ESCAPE);
    }
    return tokens.build().toArray();
  }
}
