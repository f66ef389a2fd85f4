package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.syntax.generated.GrammarConstants;
import java.util.Set;

/**
 * Decides which words are keywords. Calcite reserves hundreds that PostgreSQL allows as names, so a
 * word is an identifier unless PostgreSQL reserves it or its neighbours show it to be a keyword.
 */
final class Keywords {
  /** The words that stand for the name of the connection's user. */
  static final Set<String> CURRENT_USER = Words.of("current_role current_user session_user user");

  static final Set<String> QUERY_STARTS = Words.of("( select table values with");

  private static final Set<String> RESERVED =
      Words.of(
          "all and any as asc asymmetric between both case cast check constraint create cross"
              + " current_date current_role current_time current_timestamp current_user default"
              + " desc distinct else end except false fetch for foreign from full group having"
              + " ilike in inner intersect into is join lateral leading left like limit"
              + " localtime localtimestamp natural not null offset on only or order outer primary"
              + " references returning right select session_user similar some symmetric table then to trailing"
              + " true union unique user using when where with");
  private static final Set<String> BEFORE_PARENTHESIS =
      Words.of("exists extract filter row values");
  private static final Set<String> BEFORE_NAME = Words.of("as . ::");

  private Keywords() {}

  /** The kind of token that the grammar should see. */
  static int kind(Tokens tokens, int position) {
    int own = ExpressionWords.kind(tokens, position);
    if (own >= 0) {
      return own;
    }
    if (quotesField(tokens, position) || quotesField(tokens, position - 3)) {
      return quotesField(tokens, position) ? GrammarConstants.IDENTIFIER : GrammarConstants.COMMA;
    }
    int lexed = tokens.get(position).kind;
    String word = tokens.word(position);
    if (word.isEmpty() || !isWord(word)) {
      return lexed;
    }
    if (!BEFORE_NAME.contains(tokens.word(position - 1)) && isKeyword(tokens, position)) {
      return lexed;
    }
    return TypeSyntax.beginsLiteral(tokens, position)
        ? GrammarConstants.TYPE_PREFIX
        : GrammarConstants.IDENTIFIER;
  }

  /** Whether a token is a word that needs no quotes to be a name. */
  static boolean isName(Tokens tokens, int position) {
    String word = tokens.word(position);
    return !word.isEmpty() && (isWord(word) || word.startsWith("_")) && !RESERVED.contains(word);
  }

  static boolean isReserved(String word) {
    return RESERVED.contains(word);
  }

  /** {@code extract('year' FROM d)} is read as a call with two arguments. */
  private static boolean quotesField(Tokens tokens, int position) {
    return tokens.word(position).equals("extract")
        && tokens.word(position + 2).equals("'")
        && tokens.word(position + 3).equals("from");
  }

  private static boolean isWord(String word) {
    return Character.isLetter(word.charAt(0)) && !word.endsWith("'") && !word.endsWith("\"");
  }

  private static boolean isKeyword(Tokens tokens, int position) {
    String word = tokens.word(position);
    String before = tokens.word(position - 1);
    String after = tokens.word(position + 1);
    if (after.equals("(") && word.matches("(current_|local)time(stamp)?")) {
      return false;
    }
    if (RESERVED.contains(word)) {
      return true;
    }
    if (after.equals("(") && BEFORE_PARENTHESIS.contains(word)) {
      return !before.equals("into") && !before.equals("table");
    }
    return switch (word) {
      case "at" -> TypeSyntax.isTimeZone(tokens, position + 1);
      case "overlaps" -> before.equals(")");
      case "by" -> before.equals("group") || before.equals("order");
      case "nulls" -> after.equals("first") || after.equals("last");
      case "first", "last", "next" -> before.equals("nulls") || before.equals("fetch");
      case "row", "rows" -> after.equals("only") || tokens.word(position - 2).equals("offset");
      case "unknown" -> before.equals("is") || tokens.word(position - 2).equals("is");
      case "escape" -> after.equals("'") || after.equals("?");
      default -> false;
    };
  }
}
