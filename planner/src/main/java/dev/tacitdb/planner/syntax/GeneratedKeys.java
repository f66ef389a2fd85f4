package dev.tacitdb.planner.syntax;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/** Asks a write for the values of the rows that it writes, as JDBC's generated keys do. */
public final class GeneratedKeys {
  private boolean writes;
  private boolean returns;
  private int end;

  /** Reads the words outside any parentheses. A malformed statement is left for the parser. */
  private GeneratedKeys(String sql) {
    String first = "";
    String before = "";
    int depth = 0;
    for (int start = 0; start < sql.length(); ) {
      Lexeme lexeme = Lexeme.at(sql, start);
      if (!lexeme.isBlank() && lexeme.kind() != Lexeme.Kind.HINT && sql.charAt(start) != ';') {
        String word = sql.substring(start, lexeme.end()).toLowerCase(Locale.ROOT);
        depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
        boolean opens = first.isEmpty() || (first.equals("with") && before.equals(")"));
        writes |= depth == 0 && opens && WriteSyntax.VERBS.contains(word);
        returns |= depth == 0 && WriteSyntax.isReturning(before, word);
        first = first.isEmpty() ? word : first;
        before = word;
        end = lexeme.end();
      }
      start = lexeme.end();
    }
  }

  /** Whether one statement is an INSERT, an UPDATE or a DELETE. */
  public static boolean isWrite(String sql) {
    return new GeneratedKeys(sql).writes;
  }

  /**
   * One statement with RETURNING added. It is the same string if it is no write, or has its own.
   *
   * @param columns exact names, or none for all
   */
  public static String asked(String sql, List<String> columns) {
    var statement = new GeneratedKeys(sql);
    if (!statement.writes || statement.returns) {
      return sql;
    }
    String items = columns.stream().map(name -> Lexer.quoted(name, "\"")).collect(joining(", "));
    return sql.substring(0, statement.end)
        + " RETURNING "
        + (columns.isEmpty() ? "*" : items)
        + sql.substring(statement.end);
  }
}
