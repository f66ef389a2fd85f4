package dev.tacitdb.planner.pattern;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;

/** A place in a regular expression, and the escapes there that stand for one character. */
final class RegexReader {
  private static final String ESCAPE_LETTERS = "abBefnrtv";
  private static final String ESCAPED = "\007\b\\\033\f\n\r\t\013";

  private final String pattern;
  private int position;

  RegexReader(String pattern) {
    this.pattern = pattern;
  }

  static Refusal invalid(String why) {
    return new Refusal(SqlState.INVALID_REGULAR_EXPRESSION, "Invalid regular expression: " + why);
  }

  boolean atEnd() {
    return position == pattern.length();
  }

  /** Zero past the end, which no text holds. */
  char peek(int ahead) {
    return position + ahead < pattern.length() ? pattern.charAt(position + ahead) : 0;
  }

  boolean at(String text) {
    return pattern.startsWith(text, position);
  }

  boolean accept(String text) {
    boolean found = at(text);
    position += found ? text.length() : 0;
    return found;
  }

  int next() {
    if (atEnd()) {
      throw invalid("it ends within a bracket or an escape");
    }
    int character = pattern.codePointAt(position);
    position += Character.charCount(character);
    return character;
  }

  /** What comes before the end mark, which is taken too. */
  String until(String end) {
    var text = new StringBuilder();
    while (!accept(end)) {
      text.appendCodePoint(next());
    }
    return text.toString();
  }

  boolean atDigit(int radix) {
    return peek(0) < 0x80 && Character.digit(peek(0), radix) >= 0;
  }

  int number(int radix, int leastDigits, int mostDigits) {
    int value = 0;
    int digits = 0;
    for (; digits < mostDigits && atDigit(radix); digits++) {
      value = value * radix + Character.digit(next(), radix);
      if (value > Character.MAX_CODE_POINT) {
        throw invalid("a number in it is too large");
      }
    }
    if (digits < leastDigits) {
      throw invalid("an escape has too few digits");
    }
    return value;
  }

  /** The character that stands after a backslash. */
  int escaped() {
    if (at("0")) {
      return number(8, 1, 3);
    }
    int letter = next();
    if (ESCAPE_LETTERS.indexOf(letter) >= 0) {
      return ESCAPED.charAt(ESCAPE_LETTERS.indexOf(letter));
    }
    if (letter >= '1' && letter <= '9') {
      throw Refusal.unsupported("A back reference in a regular expression");
    }
    return switch (letter) {
      case 'c' -> next() & 0x1f;
      case 'u' -> number(16, 4, 4);
      case 'U' -> number(16, 8, 8);
      case 'x' -> number(16, 1, Integer.MAX_VALUE);
      default -> {
        if (letter < 0x80 && Character.isLetter(letter)) {
          throw invalid("\\" + (char) letter + " is no escape");
        }
        yield letter;
      }
    };
  }
}
