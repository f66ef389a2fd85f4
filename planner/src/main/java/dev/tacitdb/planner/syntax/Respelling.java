package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.syntax.generated.GrammarConstants;
import dev.tacitdb.planner.syntax.generated.Token;
import java.util.BitSet;
import java.util.List;

/** Respells PostgreSQL's tokens as those that mean the same in Calcite's grammar. */
final class Respelling {
  private final Tokens tokens;
  private final Spelling out = new Spelling();

  /** By depth of parentheses: whether a SELECT has begun there and has had no FROM. */
  private final BitSet lacksFrom = new BitSet();

  /** By depth: whether a CAST to an array is open there, and has not reached its AS. */
  private final BitSet arrayCasts = new BitSet();

  private Respelling(Tokens tokens) {
    this.tokens = tokens;
  }

  static List<Token> of(Tokens tokens) {
    var respelling = new Respelling(tokens);
    var clauses = new QuerySpelling(tokens, respelling.out);
    for (int position = 0; position < tokens.size(); position++) {
      tokens.get(position).kind = Keywords.kind(tokens, position);
      respelling.supplyFrom(position);
      if (!clauses.respell(position)) {
        respelling.respell(position);
      }
    }
    return respelling.out.tokens();
  }

  private void supplyFrom(int position) {
    Token token = tokens.get(position);
    int depth = tokens.depth(position);
    if (token.kind == GrammarConstants.SELECT) {
      lacksFrom.set(depth);
    } else if (token.kind == GrammarConstants.LPAREN || tokens.isFromClause(position)) {
      lacksFrom.clear(depth);
    } else if (lacksFrom.get(depth) && followsFrom(position)) {
      lacksFrom.clear(depth);
      out.add(GrammarConstants.FROM, token.image, token);
      out.add(GrammarConstants.IDENTIFIER, Parser.NO_TABLE, token);
    }
  }

  private boolean followsFrom(int position) {
    return tokens.get(position).kind == GrammarConstants.WHERE
        || tokens.get(position).kind == GrammarConstants.HAVING
        || (tokens.word(position).equals("group") && tokens.word(position + 1).equals("by"))
        || WindowSpelling.isWindowClause(tokens, position);
  }

  private void respell(int position) {
    Token token = tokens.get(position);
    String word = tokens.word(position);
    String before = tokens.word(position - 1);
    if (token.kind == GrammarConstants.DECIMAL_NUMERIC_LITERAL && word.endsWith(".")) {
      // Calcite would take it for an integer.
      out.add(GrammarConstants.APPROX_NUMERIC_LITERAL, word + "e0", token);
    } else if ((word.equals("isnull") || word.equals("notnull")) && !before.equals("as")) {
      out.add(GrammarConstants.IS, token.image, token);
      if (word.equals("notnull")) {
        out.add(GrammarConstants.NOT, token.image, token);
      }
      out.add(GrammarConstants.NULL, token.image, token);
    } else if (before.equals("select")
        && tokens.isFromClause(position)
        && tokens.word(position - 3).equals("exists")) {
      // No columns are as good as any here.
      out.add(token, GrammarConstants.TRUE, GrammarConstants.FROM);
    } else if (isArrayCast(position)) {
      // The grammar takes an array's type only after two colons: ((x)::t[]).
      arrayCasts.set(tokens.depth(position) + 1);
      out.add(token, GrammarConstants.LPAREN);
    } else if (tokens.word(position).equals("as") && arrayCasts.get(tokens.depth(position))) {
      arrayCasts.clear(tokens.depth(position));
      out.add(token, GrammarConstants.RPAREN, GrammarConstants.DOUBLE_COLON);
    } else {
      out.keep(token);
    }
  }

  private boolean isArrayCast(int position) {
    if (!tokens.word(position).equals("cast") || !tokens.word(position + 1).equals("(")) {
      return false;
    }
    int end = position + 1;
    while (end < tokens.size() && tokens.depth(end) > tokens.depth(position)) {
      end++;
    }
    return tokens.word(end - 2).equals("[") && tokens.word(end - 1).equals("]");
  }
}
