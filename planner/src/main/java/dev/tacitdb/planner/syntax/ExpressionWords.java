package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.syntax.generated.GrammarConstants;
import java.util.Set;

/** Finds the tokens that begin the syntax of expressions.ftl. */
final class ExpressionWords {
  private static final int NONE = -1;
  private static final Set<String> MATCHES = Words.of("like ilike ~ ~* !~ !~* ~~ ~~* !~~ !~~*");

  private ExpressionWords() {}

  /** The kind of token that the grammar should see, or a negative number for any other token. */
  static int kind(Tokens tokens, int position) {
    String before = tokens.word(position - 1);
    String after = tokens.word(position + 1);
    if (before.equals(".") || before.equals("as")) {
      return NONE;
    }
    boolean called = after.equals("(") && !before.equals("into") && !before.equals("table");
    return switch (tokens.word(position)) {
      case "overlay" -> called ? GrammarConstants.OVERLAY_CALL : NONE;
      case "position" -> called ? GrammarConstants.POSITION_CALL : NONE;
      case "substring" -> called ? GrammarConstants.SUBSTRING_CALL : NONE;
      case "trim" -> called ? GrammarConstants.TRIM_CALL : NONE;
      case "any", "some", "all" ->
          called && MATCHES.contains(before) ? GrammarConstants.QUANTIFIER_CALL : NONE;
      case "array" -> after.equals("[") || called ? GrammarConstants.ARRAY : NONE;
      case "[" -> after.equals("]") && !before.equals("array") ? GrammarConstants.ARRAY_TYPE : NONE;
      case "collate" -> GrammarConstants.COLLATE;
      default -> NONE;
    };
  }
}
