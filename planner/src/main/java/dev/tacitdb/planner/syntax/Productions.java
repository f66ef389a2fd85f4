package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.generated.Grammar;
import dev.tacitdb.planner.syntax.generated.GrammarConstants;
import dev.tacitdb.planner.syntax.generated.GrammarTokenManager;
import dev.tacitdb.planner.syntax.generated.ParseException;
import dev.tacitdb.planner.syntax.generated.Token;
import dev.tacitdb.protocol.SqlState;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.validate.SqlConformanceEnum;

/** Runs the grammar on the parts of one statement. They come in order, for their question marks. */
final class Productions {
  /** No error quotes a statement that has one, since applications log their errors. */
  private static final Pattern PASSWORD_WORD =
      Pattern.compile("\\b(password|identified)\\b", Pattern.CASE_INSENSITIVE);

  private final String sql;
  private final Grammar grammar = new Grammar(new Replay(List.of()));
  private int argumentCount;

  interface Production<T> {
    T parse(Grammar grammar) throws ParseException;
  }

  Productions(String sql) {
    this.sql = sql;
    grammar.setUnquotedCasing(Casing.TO_LOWER);
    grammar.setQuotedCasing(Casing.UNCHANGED);
    grammar.setIdentifierMaxLength(Integer.MAX_VALUE);
    grammar.setConformance(SqlConformanceEnum.LENIENT);
  }

  /** The question marks so far. */
  int argumentCount() {
    return argumentCount;
  }

  /** The production must take all of the tokens. */
  <T> T parse(Tokens tokens, Production<T> production) {
    List<Token> respelled = Respelling.of(tokens);
    for (Token token : respelled) {
      argumentCount += token.kind == GrammarConstants.HOOK ? 1 : 0;
    }
    grammar.ReInit(new Replay(respelled));
    try {
      T result = production.parse(grammar);
      if (grammar.getToken(1).kind != GrammarConstants.EOF) {
        throw syntaxError(grammar.getToken(1));
      }
      return result;
    } catch (ParseException | CalciteException | NumberFormatException e) {
      throw syntaxError(grammar.getToken(e instanceof ParseException ? 1 : 0));
    }
  }

  private Refusal syntaxError(Token near) {
    if (near.kind == GrammarConstants.EOF) {
      return near.specialToken != null
          ? syntaxError(near.specialToken)
          : new Refusal(SqlState.SYNTAX_ERROR, "Syntax error at the end of the statement");
    }
    String place = "line %d, column %d".formatted(near.beginLine, near.beginColumn);
    return new Refusal(
        SqlState.SYNTAX_ERROR,
        PASSWORD_WORD.matcher(sql).find()
            ? "Syntax error at " + place
            : "Syntax error at or near \"%s\" (%s)".formatted(near.image, place));
  }

  /** Hands the grammar tokens that are already lexed. */
  private static final class Replay extends GrammarTokenManager {
    private final List<Token> tokens;
    private int next;

    Replay(List<Token> tokens) {
      super(null);
      this.tokens = tokens;
    }

    @Override
    public Token getNextToken() {
      return tokens.get(Math.min(next++, tokens.size() - 1));
    }
  }
}
