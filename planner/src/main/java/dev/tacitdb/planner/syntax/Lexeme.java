package dev.tacitdb.planner.syntax;

import java.util.function.IntUnaryOperator;

/**
 * A stretch of SQL's text, with the bounds that PostgreSQL's lexer gives it.
 *
 * @param end the index just past it
 */
public record Lexeme(Kind kind, int end) {
  /** What a text has at any index past its end. */
  static final int NOTHING = -1;

  static final char BYTE_ORDER_MARK = '\uFEFF';

  /** What a lexeme is. A string takes in those that continue it on later lines. */
  public enum Kind {
    SPACE,
    COMMENT,
    /** A comment that opens with a plus sign. */
    HINT,
    /** A keyword, or a name without quotes. */
    WORD,
    QUOTED_NAME,
    UNICODE_NAME,
    STRING,
    ESCAPE_STRING,
    UNICODE_STRING,
    DOLLAR_STRING,
    BIT_STRING,
    /** Any other one character. */
    SYMBOL,
    /** A string, a name or a comment in which the text ends. */
    UNCLOSED,
    END
  }

  public static Lexeme at(String sql, int start) {
    return at(characters(sql), start);
  }

  /** It looks at nothing past a semicolon, so the text may still be arriving. */
  static Lexeme at(IntUnaryOperator text, int start) {
    int first = text.applyAsInt(start);
    if (first == NOTHING) {
      return new Lexeme(Kind.END, start);
    }
    if (isSpace(first) || (start == 0 && first == BYTE_ORDER_MARK)) {
      return new Lexeme(Kind.SPACE, start + 1);
    }
    if (isLetter(first)) {
      return word(text, start);
    }
    var symbol = new Lexeme(Kind.SYMBOL, start + 1);
    return switch (first) {
      case '\'' -> quoted(text, start, Kind.STRING);
      case '"' -> quoted(text, start, Kind.QUOTED_NAME);
      case '$' -> dollar(text, start);
      case '-' -> has(text, start, "--") ? new Lexeme(Kind.COMMENT, lineEnd(text, start)) : symbol;
      case '/' -> has(text, start, "/*") ? comment(text, start) : symbol;
      default -> symbol;
    };
  }

  static IntUnaryOperator characters(String sql) {
    return index -> index < sql.length() ? sql.charAt(index) : NOTHING;
  }

  /** Where a string that has closed before {@code from} opens again, or NOTHING. */
  static int continuation(IntUnaryOperator text, int from) {
    boolean newLine = false;
    int next = from;
    while (isSpace(text.applyAsInt(next)) || has(text, next, "--")) {
      newLine |= isLineBreak(text.applyAsInt(next));
      next = has(text, next, "--") ? lineEnd(text, next) : next + 1;
    }
    return newLine && has(text, next, "'") ? next : NOTHING;
  }

  static int lineEnd(IntUnaryOperator text, int from) {
    int end = from;
    while (text.applyAsInt(end) != NOTHING && !isLineBreak(text.applyAsInt(end))) {
      end++;
    }
    return end;
  }

  /** Whether it means nothing. */
  public boolean isBlank() {
    return kind == Kind.SPACE || kind == Kind.COMMENT;
  }

  private static Lexeme word(IntUnaryOperator text, int start) {
    int end = start;
    while (isLetterOrDigit(text.applyAsInt(end)) || has(text, end, "$")) {
      end++;
    }
    int prefix = end == start + 1 ? Character.toLowerCase(text.applyAsInt(start)) : NOTHING;
    if (prefix == 'u' && has(text, end, "&'")) {
      return quoted(text, end + 1, Kind.UNICODE_STRING);
    }
    if (prefix == 'u' && has(text, end, "&\"")) {
      return quoted(text, end + 1, Kind.UNICODE_NAME);
    }
    return switch (has(text, end, "'") ? prefix : NOTHING) {
      case 'e' -> quoted(text, end, Kind.ESCAPE_STRING);
      case 'n' -> quoted(text, end, Kind.STRING);
      case 'b', 'x' -> quoted(text, end, Kind.BIT_STRING);
      default -> new Lexeme(Kind.WORD, end);
    };
  }

  private static Lexeme quoted(IntUnaryOperator text, int open, Kind kind) {
    int quote = text.applyAsInt(open);
    int next = open + 1;
    while (text.applyAsInt(next) != NOTHING) {
      int character = text.applyAsInt(next++);
      if (character == '\\' && kind == Kind.ESCAPE_STRING && text.applyAsInt(next) != NOTHING) {
        next++;
      } else if (character == quote) {
        int again =
            text.applyAsInt(next) == quote
                ? next
                : quote == '\'' ? continuation(text, next) : NOTHING;
        if (again == NOTHING) {
          return new Lexeme(kind, next);
        }
        next = again + 1;
      }
    }
    return new Lexeme(Kind.UNCLOSED, next);
  }

  private static Lexeme dollar(IntUnaryOperator text, int start) {
    var tag = new StringBuilder("$");
    int next = start + 1;
    while (isLetter(text.applyAsInt(start + 1)) && isLetterOrDigit(text.applyAsInt(next))) {
      tag.append((char) text.applyAsInt(next++));
    }
    if (!has(text, next++, "$")) {
      return new Lexeme(Kind.SYMBOL, start + 1);
    }
    String closer = tag + "$";
    for (; text.applyAsInt(next) != NOTHING; next++) {
      if (has(text, next, closer)) {
        return new Lexeme(Kind.DOLLAR_STRING, next + closer.length());
      }
    }
    return new Lexeme(Kind.UNCLOSED, next);
  }

  private static Lexeme comment(IntUnaryOperator text, int start) {
    int next = start + 2;
    for (int depth = 1; depth > 0; ) {
      if (text.applyAsInt(next) == NOTHING) {
        return new Lexeme(Kind.UNCLOSED, next);
      }
      int change = has(text, next, "/*") ? 1 : has(text, next, "*/") ? -1 : 0;
      depth += change;
      next += change == 0 ? 1 : 2;
    }
    return new Lexeme(has(text, start, "/*+") ? Kind.HINT : Kind.COMMENT, next);
  }

  private static boolean has(IntUnaryOperator text, int start, String expected) {
    for (int i = 0; i < expected.length(); i++) {
      if (text.applyAsInt(start + i) != expected.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isLineBreak(int character) {
    return character == '\n' || character == '\r';
  }

  private static boolean isSpace(int character) {
    return character == ' ' || character == '\t' || character == '\f' || isLineBreak(character);
  }

  /** Everything outside ASCII is one. */
  private static boolean isLetter(int character) {
    return character >= 0x80 || character == '_' || Character.isLetter(character);
  }

  private static boolean isLetterOrDigit(int character) {
    return isLetter(character) || Character.isDigit(character);
  }
}
