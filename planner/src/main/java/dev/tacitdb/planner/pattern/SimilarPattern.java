package dev.tacitdb.planner.pattern;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.value.LikePattern;
import dev.tacitdb.protocol.SqlState;
import java.util.List;

/** The patterns of SIMILAR TO. */
public final class SimilarPattern {
  /** The text between two escaped double quotes is a group, and starts as early as it can. */
  private static final List<String> MARKS = List.of("){1,1}?(", "){1,1}(?:");

  private SimilarPattern() {}

  /** The regular expression that matches the same texts. */
  public static String toRegex(String pattern, String escape) {
    int mark = LikePattern.escapeCharacter(escape);
    var regex = new StringBuilder("^(?:");
    var in = new RegexReader(pattern);
    int marks = 0;
    while (!in.atEnd()) {
      int character = in.next();
      if (character == mark && in.accept("\"")) {
        if (marks == MARKS.size()) {
          throw new Refusal(
              SqlState.INVALID_USE_OF_ESCAPE_CHARACTER,
              "A pattern can have at most two escaped double quotes");
        }
        regex.append(MARKS.get(marks++));
      } else if (character == mark) {
        regex.append(escaped(in));
      } else if (character == '[') {
        copyBracket(in, mark, regex);
      } else {
        regex.append(meaning(character));
      }
    }
    return regex + ")$";
  }

  private static String meaning(int character) {
    return switch (character) {
      case '%' -> ".*";
      case '_' -> ".";
      case '(' -> "(?:";
      case '\\', '.', '^', '$' -> "\\" + (char) character;
      default -> Character.toString(character);
    };
  }

  private static String escaped(RegexReader in) {
    return in.atEnd() ? "" : "\\" + Character.toString(in.next());
  }

  private static void copyBracket(RegexReader in, int mark, StringBuilder regex) {
    regex.append(in.accept("^") ? "[^" : "[").append(in.accept("]") ? "]" : "");
    while (!in.accept("]")) {
      if (in.accept("[:")) {
        regex.append("[:").append(in.until(":]")).append(":]");
      } else {
        int character = in.next();
        regex.append(
            character == mark
                ? escaped(in)
                : character == '\\' ? "\\\\" : Character.toString(character));
      }
    }
    regex.append(']');
  }
}
