package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.generated.GrammarConstants;
import dev.tacitdb.planner.syntax.generated.GrammarTokenManager;
import dev.tacitdb.planner.syntax.generated.SimpleCharStream;
import dev.tacitdb.planner.syntax.generated.Token;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A statement's tokens, so that each can be judged by its neighbours before parsing. */
final class Tokens {
  private final List<Token> tokens = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  private final List<Integer> depths = new ArrayList<>();

  Tokens(String sql) {
    var characters = new SimpleCharStream(new StringReader(sql), 1, 1, sql.length() + 1);
    var lexer = new GrammarTokenManager(characters, GrammarConstants.DQID);
    int depth = 0;
    int chain = 0;
    Token token;
    do {
      token = lexer.getNextToken();
      depth += token.kind == GrammarConstants.LPAREN ? 1 : 0;
      depth -= token.kind == GrammarConstants.RPAREN && depth > 0 ? 1 : 0;
      chain = token.kind == GrammarConstants.COMMA ? 0 : chain + 1;
      checkLimits(depth, chain);
      if (token.image.startsWith("$")) {
        throw Refusal.unsupported("A dollar-quoted string or a numbered parameter");
      }
      tokens.add(token);
      words.add(isString(token) ? "'" : token.image.toLowerCase(Locale.ROOT));
      depths.add(depth);
    } while (token.kind != GrammarConstants.EOF);
  }

  /** With the end of the input, which counts as a token. */
  int size() {
    return tokens.size();
  }

  Token get(int position) {
    return tokens.get(position);
  }

  /** A token in lower case. Any string is a lone quote, and there is nothing past either end. */
  String word(int position) {
    return position >= 0 && position < words.size() ? words.get(position) : "";
  }

  /** The parentheses that are open after a token. */
  int depth(int position) {
    return depths.get(position);
  }

  /** Whether a token is a FROM that opens a clause, unlike the one in IS DISTINCT FROM. */
  boolean isFromClause(int position) {
    return word(position).equals("from") && !word(position - 1).equals("distinct");
  }

  private static boolean isString(Token token) {
    return token.kind == GrammarConstants.QUOTED_STRING
        || token.kind == GrammarConstants.C_STYLE_ESCAPED_STRING_LITERAL;
  }

  private static void checkLimits(int depth, int chain) {
    if (depth > Limits.PARENTHESIS_DEPTH) {
      throw Refusal.tooComplex("parentheses nest over " + Limits.PARENTHESIS_DEPTH + " deep");
    }
    if (chain > Limits.CHAIN_TOKENS) {
      throw Refusal.tooComplex("it has over " + Limits.CHAIN_TOKENS + " tokens with no comma");
    }
  }
}
