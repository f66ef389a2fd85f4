package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.explain.ExplainOptions;
import dev.tacitdb.planner.hint.HintSyntax;
import dev.tacitdb.planner.syntax.generated.Grammar;
import dev.tacitdb.protocol.SqlState;
import java.time.ZonedDateTime;
import java.util.BitSet;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/** Parses one statement. */
public final class Parser {
  /** Stands for a missing FROM before a later clause, which Calcite's grammar does not allow. */
  public static final String NO_TABLE = "\0";

  private static final Set<String> BEFORE_TABLE = Words.of(", from join table update using");

  private static final String NO_BREAK_SPACE = "\u00a0";

  private Parser() {}

  /** The user is the one whom CURRENT_USER means. */
  public static Statement parse(String sql, String user) {
    checkText(sql);
    var tokens = new Tokens(sql);
    try {
      return parseWhole(sql, tokens, user);
    } catch (Refusal refusal) {
      if (refusal.state() == SqlState.SYNTAX_ERROR && sql.contains(NO_BREAK_SPACE)) {
        throw new Refusal(
            SqlState.SYNTAX_ERROR,
            refusal.getMessage()
                + ". The statement has a no-break space (U+00A0), which SQL reads as a letter");
      }
      throw refusal;
    }
  }

  private static Statement parseWhole(String sql, Tokens tokens, String user) {
    if (tokens.size() == 1 || (tokens.size() == 2 && tokens.word(0).equals(";"))) {
      return new Statement.Empty();
    }
    if (ExplainSyntax.begins(tokens)) {
      var reader = new TokenReader(tokens);
      ExplainOptions options = new ExplainSyntax(reader).parse();
      if (!reader.atEnd() && parse(sql, reader.rest(), user) instanceof Statement.Data data) {
        return new Statement.Explain(options, data);
      }
      throw reader.expected("a query, INSERT, UPDATE or DELETE");
    }
    return parse(sql, tokens, user);
  }

  /** The query of a view, or that around a check or a default. */
  public static Statement.Data parseStored(String sql, String user, ZonedDateTime written) {
    var query = (Statement.Data) parse(sql, user);
    StoredPlace.markStrings(query.tree(), written);
    return query;
  }

  private static Statement parse(String sql, Tokens tokens, String user) {
    if (TransactionSyntax.begins(tokens)) {
      return new TransactionSyntax(new TokenReader(tokens)).parse();
    }
    if (UserSyntax.begins(tokens)) {
      return new UserSyntax(new TokenReader(tokens), user).parse();
    }
    if (GrantSyntax.begins(tokens)) {
      return new GrantSyntax(new TokenReader(tokens), user).parse();
    }
    if (SchemaSyntax.begins(tokens)) {
      return new SchemaSyntax(new TokenReader(tokens)).parse();
    }
    if (MaintenanceSyntax.begins(tokens)) {
      return new MaintenanceSyntax(new TokenReader(tokens)).parse();
    }
    if (LockSyntax.begins(tokens)) {
      return new Statement.Data(LockSyntax.lockTable(new TokenReader(tokens)), 0);
    }
    Optional<String> creation = SelectInto.asCreateTable(tokens);
    if (creation.isPresent()) {
      return parse(creation.get(), user);
    }
    try {
      return data(sql, withoutOnly(tokens));
    } catch (Refusal refusal) {
      if (refusal.state() == SqlState.SYNTAX_ERROR) {
        UnsupportedSyntax.refuse(tokens);
      }
      throw refusal;
    }
  }

  private static Statement data(String sql, Tokens written) {
    var locks = new LockSyntax(written);
    Tokens tokens = locks.rest();
    var grammar = new Productions(sql);
    SqlNode tree =
        WriteSyntax.begins(tokens)
            ? new WriteSyntax(new TokenReader(tokens), grammar).parse()
            : grammar.parse(tokens, Grammar::WholeQuery);
    return new Statement.Data(
        locks.around(tree), grammar.argumentCount(), HintSyntax.parse(tokens.hintComments()));
  }

  /** No table inherits from another, so ONLY before a table's name says nothing. */
  private static Tokens withoutOnly(Tokens tokens) {
    var only = new BitSet();
    for (int position = 0; position < tokens.size(); position++) {
      if (tokens.word(position).equals("only")
          && BEFORE_TABLE.contains(tokens.word(position - 1))) {
        only.set(position);
      }
    }
    return tokens.without(only);
  }

  /** Names that Tacit makes up hold a zero character, so no user's name may. */
  private static void checkText(String sql) {
    if (sql.length() > Limits.STATEMENT_CHARS) {
      throw tooLong();
    }
    if (sql.indexOf('\0') >= 0) {
      throw new Refusal(
          SqlState.CHARACTER_NOT_IN_REPERTOIRE, "A statement cannot hold a zero character");
    }
  }

  static Refusal tooLong() {
    return new Refusal(
        SqlState.PROGRAM_LIMIT_EXCEEDED,
        "A statement can have at most " + Limits.STATEMENT_CHARS + " characters. Use a batch");
  }
}
