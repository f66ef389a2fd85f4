package dev.tacitdb.jdbc.statement;

import dev.tacitdb.driver.session.DatabaseSession;
import dev.tacitdb.planner.ParsedStatement;
import dev.tacitdb.planner.RowLimit;
import dev.tacitdb.planner.syntax.GeneratedKeys;
import dev.tacitdb.planner.syntax.Script;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of SQL, with the clauses that JDBC's settings add to it. */
final class Executable {
  private final String sql;
  private final ParsedStatement statement;
  private final boolean givesKeys;
  private @Nullable RowLimit limit;

  Executable(DatabaseSession session, String sql, KeyColumns keys) throws SQLException {
    this.givesKeys = keys.wanted() && GeneratedKeys.isWrite(sql);
    this.statement = session.parse(givesKeys ? keys.addTo(sql, session) : sql);
    this.sql = sql;
  }

  /** A script's statements, of which there is at least one. */
  static List<String> split(String sql) throws SQLException {
    List<String> statements = sql.indexOf(';') < 0 ? List.of(sql) : Script.split(sql);
    return statements.isEmpty() ? List.of("") : statements;
  }

  ParsedStatement statement() {
    return statement;
  }

  /** Whether the rows that it returns are generated keys, and no result. */
  boolean givesKeys() {
    return givesKeys;
  }

  boolean givesResultSet() {
    return statement.isQuery() && !givesKeys;
  }

  boolean onlyReads() {
    return statement.isQuery() && !GeneratedKeys.isWrite(sql);
  }

  /** A maximum of zero is none. */
  DatabaseSession.Invocation invocation(List<@Nullable Object> arguments, long maxRows) {
    if (maxRows == 0) {
      return new DatabaseSession.Invocation(statement, arguments);
    }
    if (limit == null) {
      limit = RowLimit.of(statement);
    }
    return new DatabaseSession.Invocation(limit.statement(), limit.arguments(arguments, maxRows));
  }
}
