package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.generated.GrammarConstants;
import dev.tacitdb.planner.syntax.generated.Token;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** A statement's tokens, so that each can be judged by its neighbours before parsing. */
final class Tokens {
  private final List<Token> tokens = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  private final List<Integer> depths = new ArrayList<>();
  private final List<String> hintComments;

  Tokens(String sql) {
    var lexer = new Lexer(sql);
    hintComments = lexer.hintComments();
    int depth = 0;
    int chain = 0;
    boolean hasValues = false;
    Token token;
    do {
      token = lexer.next();
      depth += token.kind == GrammarConstants.LPAREN ? 1 : 0;
      depth -= token.kind == GrammarConstants.RPAREN && depth > 0 ? 1 : 0;
      chain = token.kind == GrammarConstants.COMMA ? 0 : chain + 1;
      hasValues |= token.kind == GrammarConstants.VALUES;
      checkLimits(depth, chain, hasValues ? 0 : size());
      boolean isString = token.kind == GrammarConstants.QUOTED_STRING;
      if (isString && word(size() - 1).equals("'")) {
        throw TokenReader.expected(token, "a line break or an operator between two strings");
      }
      add(token, isString ? "'" : token.image.toLowerCase(Locale.ROOT), depth);
    } while (token.kind != GrammarConstants.EOF);
  }

  private Tokens(List<String> hintComments) {
    this.hintComments = hintComments;
  }

  /** Those from a position on, where no parenthesis is open. */
  Tokens from(int position) {
    return between(position, size() - 1);
  }

  /** They end as a statement does. The end's special token is the one that really follows. */
  Tokens between(int start, int end) {
    var part = new Tokens(hintComments);
    for (int position = start; position < end; position++) {
      part.add(get(position), word(position), depth(position));
    }
    var last = new Token();
    last.kind = GrammarConstants.EOF;
    last.image = "";
    last.specialToken = get(end);
    part.add(last, "", 0);
    return part;
  }

  Tokens without(BitSet positions) {
    if (positions.isEmpty()) {
      return this;
    }
    var rest = new Tokens(hintComments);
    for (int position = 0; position < size(); position++) {
      if (!positions.get(position)) {
        rest.add(get(position), word(position), depth(position));
      }
    }
    return rest;
  }

  /** What is in each comment that opens with a plus sign, wherever it stands. */
  List<String> hintComments() {
    return hintComments;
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

  private void add(Token token, String word, int depth) {
    tokens.add(token);
    words.add(word);
    depths.add(depth);
  }

  private static void checkLimits(int depth, int chain, int beforeValues) {
    if (beforeValues > Limits.STATEMENT_TOKENS) {
      throw Refusal.tooComplex("it has over " + Limits.STATEMENT_TOKENS + " tokens");
    }
    if (depth > Limits.PARENTHESIS_DEPTH) {
      throw Refusal.tooComplex("parentheses nest over " + Limits.PARENTHESIS_DEPTH + " deep");
    }
    if (chain > Limits.CHAIN_TOKENS) {
      throw Refusal.tooComplex("it has over " + Limits.CHAIN_TOKENS + " tokens with no comma");
    }
  }
}
