package dev.tacitdb.planner.split;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;

/**
 * Outlines one of PostgreSQL's regular expressions as a LIKE pattern, which matches all that it
 * does and perhaps more. What is not understood here matches anything.
 */
final class RegexOutline {
  private static final String ANYTHING = "%";
  private static final String ONE_CHARACTER = "_";

  /** The first length class, so that the pattern's length shows nothing. */
  private static final int MAX_BYTES = 32;

  private final int[] regex;
  private final boolean ignoresCase;
  private final List<String> atoms = new ArrayList<>();
  private int at;
  private boolean understood = true;

  private RegexOutline(String regex, boolean ignoresCase) {
    this.regex = regex.codePoints().toArray();
    this.ignoresCase = ignoresCase;
  }

  /** If case is ignored, the pattern is for text in lower case. */
  static String like(String regex, boolean ignoresCase) {
    var outline = new RegexOutline(regex, ignoresCase);
    outline.read();
    // Options at the start change the meaning of all the rest.
    return outline.understood && !regex.startsWith("(?") ? outline.pattern() : ANYTHING;
  }

  private void read() {
    if (!skip('^')) {
      atoms.add(ANYTHING);
    }
    while (understood && at < regex.length) {
      if (at == regex.length - 1 && skip('$')) {
        return;
      }
      String atom = atom();
      boolean optional = sees('*') || sees('?') || sees('{');
      atoms.add(optional ? ANYTHING : atom);
      if (skipQuantifier()) {
        atoms.add(ANYTHING);
      }
    }
    atoms.add(ANYTHING);
  }

  private String atom() {
    int character = next();
    return switch (character) {
      case '.' -> ONE_CHARACTER;
      case '^', '$' -> ANYTHING;
      case '[' -> bracket();
      case '(' -> group();
      case '\\' -> escape();
      case '|', ')', '*', '+', '?', '{' -> giveUp();
      default -> literal(character);
    };
  }

  private String literal(int character) {
    if (ignoresCase && character > Byte.MAX_VALUE) {
      return ONE_CHARACTER;
    }
    String text = Character.toString(ignoresCase ? Character.toLowerCase(character) : character);
    return "%_\\".contains(text) ? "\\" + text : text;
  }

  private String escape() {
    int character = next();
    if (!Character.isLetterOrDigit(character)) {
      return literal(character);
    } else if ("dDsSwWnrt".indexOf(character) >= 0) {
      return ONE_CHARACTER;
    }
    return "mMyYAZ".indexOf(character) >= 0 ? ANYTHING : giveUp();
  }

  private String bracket() {
    skip('^');
    skip(']');
    while (understood && !skip(']')) {
      int character = next();
      if (character == '\\') {
        escape();
      } else if (character == '[' && (sees(':') || sees('.') || sees('='))) {
        skipClassName();
      }
    }
    return ONE_CHARACTER;
  }

  /** Anything else in such brackets may stand for no character, or for several. */
  private void skipClassName() {
    understood &= skip(':');
    while (at < regex.length && Character.isLetter(regex[at])) {
      at++;
    }
    understood &= skip(':') && skip(']');
  }

  private String group() {
    // A comment is no atom, so a quantifier after it applies to the one before.
    understood &= !(skip('?') && sees('#'));
    for (int depth = 1; understood && depth > 0; ) {
      switch (next()) {
        case '(' -> depth++;
        case ')' -> depth--;
        case '[' -> bracket();
        case '\\' -> escape();
        case '#' -> giveUp();
        default -> {}
      }
    }
    return ANYTHING;
  }

  private boolean skipQuantifier() {
    if (skip('{')) {
      while (understood && !skip('}')) {
        int character = next();
        understood &= character == ',' || Character.isDigit(character);
      }
    } else if (!skip('*') && !skip('+') && !skip('?')) {
      return false;
    }
    skip('?');
    return true;
  }

  private String pattern() {
    var pattern = new StringBuilder();
    String last = "";
    int bytes = 0;
    for (String atom : atoms) {
      if (!atom.equals(ANYTHING) || !last.equals(ANYTHING)) {
        bytes += atom.getBytes(UTF_8).length;
        if (bytes >= MAX_BYTES) {
          return pattern + ANYTHING;
        }
        pattern.append(atom);
      }
      last = atom;
    }
    return pattern.toString();
  }

  private String giveUp() {
    understood = false;
    return ANYTHING;
  }

  private int next() {
    understood &= at < regex.length;
    return at < regex.length ? regex[at++] : ' ';
  }

  private boolean sees(char character) {
    return at < regex.length && regex[at] == character;
  }

  private boolean skip(char character) {
    boolean found = sees(character);
    at += found ? 1 : 0;
    return found;
  }
}
