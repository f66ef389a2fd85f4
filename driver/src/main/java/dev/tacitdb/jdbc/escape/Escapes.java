package dev.tacitdb.jdbc.escape;

import dev.tacitdb.jdbc.value.Unsupported;
import dev.tacitdb.planner.syntax.Lexeme;
import dev.tacitdb.protocol.SqlState;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Rewrites the escapes in SQL, and leaves its strings, names and comments alone. */
public final class Escapes {
  private static final int MAX_DEPTH = 100;

  private final String sql;
  private int at;
  private int depth;
  private int markers;

  private Escapes(String sql) {
    this.sql = sql;
  }

  public static String translate(String sql) throws SQLException {
    return sql.indexOf('{') < 0 ? sql : new Escapes(sql).textUntil("");
  }

  /** Up to one of the symbols, outside any parentheses, or else to the end. */
  private String textUntil(String stops) throws SQLException {
    var text = new StringBuilder();
    for (int open = 0; at < sql.length(); ) {
      char first = sql.charAt(at);
      if (open == 0 && stops.indexOf(first) >= 0) {
        break;
      }
      open += first == '(' ? 1 : first == ')' ? -1 : 0;
      markers += first == '?' ? 1 : 0;
      String lexeme = next();
      text.append(first == '{' ? ' ' + escape() + ' ' : lexeme);
    }
    return text.toString();
  }

  private String escape() throws SQLException {
    if (++depth > MAX_DEPTH) {
      throw SqlState.STATEMENT_TOO_COMPLEX.exception("Escapes nest over " + MAX_DEPTH + " deep");
    }
    String text =
        switch (nextWord()) {
          case "d" -> "DATE" + textUntil("}");
          case "t" -> "TIME" + textUntil("}");
          case "ts" -> "TIMESTAMP" + textUntil("}");
          case "escape" -> "ESCAPE" + textUntil("}");
          case "limit" -> "LIMIT" + textUntil("}");
          case "oj" -> textUntil("}");
          case "fn" -> function();
          case "call", "?" -> throw Unsupported.feature("stored procedures");
          default -> throw malformed("A brace opens no escape that JDBC has");
        };
    if (!nextWord().equals("}")) {
      throw malformed("An escape lacks its closing brace");
    }
    depth--;
    return text;
  }

  /** The parentheses may be left out if there are no arguments. */
  private String function() throws SQLException {
    skipBlanks();
    String name = next();
    List<EscapeFunctions.Argument> arguments = new ArrayList<>();
    skipBlanks();
    if (sql.startsWith("(", at)) {
      at++;
      skipBlanks();
      String after = sql.startsWith(")", at) ? next() : ",";
      while (after.equals(",")) {
        int markersBefore = markers;
        String text = textUntil(",)}");
        arguments.add(new EscapeFunctions.Argument(text, markers > markersBefore));
        after = next();
      }
      if (!after.equals(")")) {
        throw malformed("An escape's function lacks its closing parenthesis");
      }
    }
    return EscapeFunctions.call(name, arguments);
  }

  private String nextWord() {
    skipBlanks();
    return next().toLowerCase(Locale.ROOT);
  }

  private void skipBlanks() {
    while (Lexeme.at(sql, at).isBlank()) {
      next();
    }
  }

  private String next() {
    int start = at;
    at = Lexeme.at(sql, start).end();
    return sql.substring(start, at);
  }

  private static SQLException malformed(String problem) {
    return SqlState.SYNTAX_ERROR.exception("Syntax error. " + problem);
  }
}
