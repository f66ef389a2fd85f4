package dev.tacitdb.planner.syntax;

import static java.util.Map.entry;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Names the PostgreSQL syntax that the grammar lacks, which is not the user's mistake. */
final class UnsupportedSyntax {
  private static final List<String> STATEMENTS =
      Words.phrases(
          "call, checkpoint, close, cluster, comment on, deallocate, declare, discard, do,"
              + " execute, fetch, import foreign schema, listen, load, merge, move, notify,"
              + " prepare transaction, prepare, reassign owned, refresh materialized view, reindex,"
              + " security label, unlisten");

  private static final Set<String> DEFINING = Words.of("alter create drop");

  /** What may stand between one of those and a kind of object. */
  private static final Set<String> QUALIFIERS =
      Words.of(
          "constraint default global local or procedural recursive replace temp temporary trusted"
              + " unlogged");

  /** A kind comes before any whose name begins its own. */
  private static final List<String> OBJECTS =
      Words.phrases(
          "access method, aggregate, cast, collation, conversion, database, domain, event trigger,"
              + " extension, foreign data wrapper, foreign table, function, group, index, language,"
              + " large object, materialized view, operator, owned, policy, privileges, procedure,"
              + " publication, role, routine, rule, schema, sequence, server, statistics,"
              + " subscription, system, table, tablespace, text search, transform, trigger, type,"
              + " user mapping, view");

  private static final Set<String> WORDS =
      Words.of(
          "array collate normalized tablesample variadic xmlattributes xmlelement xmlexists xmlforest"
              + " xmlparse xmlpi xmlroot xmlserialize xmltable");

  private static final Set<String> BEFORE_TABLE = Words.of("from join table update");
  private static final Map<String, String> SYMBOLS =
      Map.of("[", "An array", "->", "A JSON operator", "=>", "A named argument");

  /** By two consecutive words. */
  private static final Map<String, String> PHRASES =
      Map.ofEntries(
          entry("( delete", "DELETE inside WITH"),
          entry("( insert", "INSERT inside WITH"),
          entry("( update", "UPDATE inside WITH"),
          entry(") .", "A field of a composite value"),
          entry(") cycle", "CYCLE"),
          entry(") merge", "MERGE"),
          entry(") search", "SEARCH"),
          entry(": =", "A named argument"),
          entry("# >", "A JSON operator"),
          entry("# -", "A JSON operator"),
          entry("@ >", "The operator @>"),
          entry("< @", "The operator <@"),
          entry("& &", "The operator &&"),
          entry("< ->", "The operator <->"),
          entry("collation for", "COLLATION FOR"),
          entry("current of", "WHERE CURRENT OF"),
          entry("is document", "IS DOCUMENT"),
          entry("operator (", "OPERATOR(...)"),
          entry("rows from", "ROWS FROM"),
          entry("select from", "A SELECT of no columns"),
          entry("using <", "ORDER BY ... USING"),
          entry("using >", "ORDER BY ... USING"),
          entry("with ordinality", "WITH ORDINALITY"));

  private UnsupportedSyntax() {}

  /** Throws if a statement that did not parse has such syntax. */
  static void refuse(Tokens tokens) {
    if (tokens.word(0).equals("copy")) {
      throw new Refusal(
          SqlState.FEATURE_NOT_SUPPORTED,
          "COPY is not supported. Use tacit import or tacit export, or give pg_dump --inserts");
    }
    new TokenReader(tokens).refuse(STATEMENTS);
    if (DEFINING.contains(tokens.word(0))) {
      refuseDefinition(tokens);
    }
    for (int position = 0; position < tokens.size(); position++) {
      refuseAt(tokens, position);
    }
    refuseAliasedUsing(tokens);
  }

  static Refusal severalStatements() {
    return Refusal.unsupported("More than one statement at a time");
  }

  private static void refuseDefinition(Tokens tokens) {
    var reader = new TokenReader(tokens, 1);
    var name = new StringBuilder(tokens.word(0));
    while (QUALIFIERS.contains(reader.peek())) {
      name.append(' ').append(reader.text(1));
    }
    for (String kind : OBJECTS) {
      if (reader.at(kind)) {
        throw unsupported(name + " " + kind);
      }
    }
  }

  private static void refuseAt(Tokens tokens, int position) {
    String word = tokens.word(position);
    String name = PHRASES.getOrDefault(word + " " + tokens.word(position + 1), SYMBOLS.get(word));
    boolean lacksTable = word.equals("select") && position + 3 == tokens.size();
    if (name != null && !lacksTable) {
      throw Refusal.unsupported(name);
    }
    if (WORDS.contains(word)) {
      throw unsupported(word);
    }
    if (word.equals("*") && followsTable(tokens, position)) {
      throw Refusal.unsupported("A star after a table's name");
    }
    if (word.equals(";") && position + 2 < tokens.size()) {
      throw severalStatements();
    }
  }

  private static boolean followsTable(Tokens tokens, int position) {
    int name = position - (tokens.word(position - 2).equals(".") ? 3 : 1);
    return BEFORE_TABLE.contains(tokens.word(name - 1)) && !tokens.word(name).equals("(");
  }

  private static void refuseAliasedUsing(Tokens tokens) {
    boolean inUsing = false;
    for (int position = 1; position < tokens.size(); position++) {
      String word = tokens.word(position);
      if (inUsing && word.equals(")") && tokens.word(position + 1).equals("as")) {
        throw Refusal.unsupported("An alias for the columns of USING");
      } else if (word.equals("(") || word.equals(")")) {
        inUsing = word.equals("(") && tokens.word(position - 1).equals("using");
      }
    }
  }

  private static Refusal unsupported(String words) {
    return Refusal.unsupported(words.toUpperCase(Locale.ROOT));
  }
}
