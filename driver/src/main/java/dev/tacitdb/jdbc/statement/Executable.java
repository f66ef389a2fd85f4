package dev.tacitdb.jdbc.statement;

import dev.tacitdb.driver.session.DatabaseSession;
import dev.tacitdb.jdbc.statement.AbstractStatement.Part;
import dev.tacitdb.jdbc.value.ArrayArgument;
import dev.tacitdb.planner.ParsedStatement;
import dev.tacitdb.planner.RowLimit;
import dev.tacitdb.planner.syntax.ArrayParameters;
import dev.tacitdb.planner.syntax.GeneratedKeys;
import dev.tacitdb.planner.syntax.Script;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of SQL, with the clauses that JDBC's settings add to it. */
final class Executable {
  private final DatabaseSession session;
  private final KeyColumns keys;
  private final ArrayParameters arrays;
  private final String sql;
  private final ParsedStatement statement;
  private final boolean givesKeys;
  private @Nullable RowLimit limit;

  /** This statement for the lengths of the arrays that were last bound to it. */
  private @Nullable Executable spelledOut;

  Executable(DatabaseSession session, String written, KeyColumns keys) throws SQLException {
    this.session = session;
    this.keys = keys;
    this.arrays = new ArrayParameters(written);
    this.sql = arrays.spelledOut(parameter -> 1);
    this.givesKeys = keys.wanted() && GeneratedKeys.isWrite(sql);
    this.statement = session.parse(givesKeys ? keys.addTo(sql, session) : sql);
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

  boolean takesArray(int parameter) {
    return arrays.isArray(parameter);
  }

  /** With each item of an array as an argument of its own. */
  Part with(List<@Nullable Object> arguments) throws SQLException {
    if (arrays.isEmpty()) {
      return new Part(this, arguments);
    }
    List<@Nullable Object> all = new ArrayList<>();
    int[] lengths = new int[arguments.size()];
    for (int i = 0; i < lengths.length; i++) {
      Object argument = arguments.get(i);
      List<@Nullable Object> items =
          takesArray(i) ? ArrayArgument.of(argument).padded() : Collections.singletonList(argument);
      lengths[i] = items.size();
      all.addAll(items);
    }
    String text = arrays.spelledOut(parameter -> lengths[parameter]);
    if (spelledOut == null || !spelledOut.sql.equals(text)) {
      spelledOut = new Executable(session, text, keys);
    }
    return new Part(spelledOut, all);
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
