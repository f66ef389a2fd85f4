package dev.tacitdb.planner.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the text of a string or a name stands for. No error quotes it, as it may be a password. */
final class Unquoting {
  private static final Pattern BACKSLASHED =
      Pattern.compile(
          "\\\\(?:(?<octal>[0-7]{1,3})|x(?<hex>\\p{XDigit}{1,2})"
              + "|(?<unicode>u\\p{XDigit}{4}|U\\p{XDigit}{8})|(?<other>.))",
          Pattern.DOTALL);

  private static final int HEX = 16;
  private static final int OCTAL = 8;

  private Unquoting() {}

  /** What is between the quotes of a closed lexeme, and of its continuations. */
  static String body(String written, Lexeme.Kind kind) {
    if (kind == Lexeme.Kind.DOLLAR_STRING) {
      int tag = written.indexOf('$', 1) + 1;
      return written.substring(tag, written.length() - tag);
    }
    char quote = written.charAt(written.length() - 1);
    var body = new StringBuilder();
    for (int next = written.indexOf(quote) + 1; next < written.length() - 1; next++) {
      char character = written.charAt(next);
      if (character == '\\' && kind == Lexeme.Kind.ESCAPE_STRING) {
        body.append(character).append(written.charAt(++next));
      } else if (character != quote) {
        body.append(character);
      } else if (written.charAt(next + 1) == quote) {
        body.append(written.charAt(++next));
      } else {
        next = Lexeme.continuation(Lexeme.characters(written), next + 1);
      }
    }
    return kind == Lexeme.Kind.ESCAPE_STRING ? backslashed(body.toString()) : body.toString();
  }

  /** The body of a U&amp; string or name, with its escapes replaced. */
  static String unicode(String body, String escape) {
    if (!escape.matches("[\\p{Graph}&&[^\\p{XDigit}+'\"]]")) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "That character cannot follow UESCAPE");
    }
    String mark = Pattern.quote(escape);
    Pattern escapes =
        Pattern.compile(mark + "(?:(" + mark + ")|(\\p{XDigit}{4}|\\+\\p{XDigit}{6}))?");
    return paired(
        escapes
            .matcher(body)
            .replaceAll(
                found -> {
                  if (found.group().equals(escape)) {
                    throw badEscape(SqlState.SYNTAX_ERROR);
                  }
                  return Matcher.quoteReplacement(
                      found.group(1) != null ? escape : codePoint(found.group(2)));
                }));
  }

  /** PostgreSQL folds no letter outside ASCII. */
  static String folded(String word) {
    var name = new StringBuilder(word.length());
    word.chars().forEach(c -> name.append((char) (c < 0x80 ? Character.toLowerCase(c) : c)));
    return name.toString();
  }

  /** As many of its characters as fit the longest name. */
  static String cut(String name) {
    if (name.isEmpty()) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "A name in quotes cannot be empty");
    }
    CharBuffer characters = CharBuffer.wrap(name);
    if (UTF_8
        .newEncoder()
        .encode(characters, ByteBuffer.allocate(Catalog.MAX_NAME_BYTES), true)
        .isError()) {
      throw notText();
    }
    return name.substring(0, characters.position());
  }

  /** Octal and hexadecimal escapes are bytes, and several may make one character. */
  private static String backslashed(String body) {
    var text = new StringBuilder();
    var bytes = new ByteArrayOutputStream();
    Matcher escape = BACKSLASHED.matcher(body);
    int done = 0;
    for (; escape.find(); done = escape.end()) {
      if (escape.start() > done) {
        flush(bytes, text).append(body, done, escape.start());
      }
      if (escape.group("octal") != null) {
        bytes.write(Integer.parseInt(escape.group("octal"), OCTAL));
      } else if (escape.group("hex") != null) {
        bytes.write(Integer.parseInt(escape.group("hex"), HEX));
      } else if (escape.group("unicode") != null) {
        flush(bytes, text).append(codePoint(escape.group("unicode").substring(1)));
      } else {
        flush(bytes, text).append(control(escape.group("other")));
      }
    }
    return paired(flush(bytes, text).append(body, done, body.length()).toString());
  }

  private static StringBuilder flush(ByteArrayOutputStream bytes, StringBuilder text) {
    try {
      CharBuffer decoded = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.toByteArray()));
      if (decoded.chars().anyMatch(character -> character == 0)) {
        throw notText();
      }
      bytes.reset();
      return text.append(decoded);
    } catch (CharacterCodingException e) {
      throw notText();
    }
  }

  private static String control(String letter) {
    return switch (letter) {
      case "b" -> "\b";
      case "f" -> "\f";
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      case "u", "U" -> throw badEscape(SqlState.INVALID_ESCAPE_SEQUENCE);
      default -> letter;
    };
  }

  private static String codePoint(String digits) {
    long value = Long.parseLong(digits, HEX);
    if (value == 0 || value > Character.MAX_CODE_POINT) {
      throw badEscape(SqlState.SYNTAX_ERROR);
    }
    return Character.toString((int) value);
  }

  private static String paired(String text) {
    if (!UTF_8.newEncoder().canEncode(text)) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "A Unicode escape is half of a surrogate pair");
    }
    return text;
  }

  private static Refusal badEscape(SqlState state) {
    return new Refusal(state, "A Unicode escape is incomplete, or stands for no character");
  }

  private static Refusal notText() {
    return new Refusal(
        SqlState.CHARACTER_NOT_IN_REPERTOIRE, "Text must be valid UTF-8, with no zero character");
  }
}
