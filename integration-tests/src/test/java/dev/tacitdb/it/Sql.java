package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Short ways to run statements and to look at what they give. */
final class Sql {
  private Sql() {}

  static void run(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** Each row as the text of its columns, joined by bars. */
  static List<String> rows(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return rows(statement.executeQuery(query));
    }
  }

  /** The named columns, or else all. */
  static List<String> rows(ResultSet result, String... labels) throws SQLException {
    int width = labels.length == 0 ? result.getMetaData().getColumnCount() : labels.length;
    var rows = new ArrayList<String>();
    while (result.next()) {
      var row = new StringJoiner("|");
      for (int i = 0; i < width; i++) {
        row.add(labels.length == 0 ? result.getString(i + 1) : result.getString(labels[i]));
      }
      rows.add(row.toString());
    }
    return rows;
  }

  static ResultSet firstRow(Connection connection, String query) throws SQLException {
    ResultSet result = connection.createStatement().executeQuery(query);
    assertThat(result.next()).isTrue();
    return result;
  }

  /** Runs one batch, with an entry for each row of arguments. */
  static int[] batch(Connection connection, String sql, Stream<? extends List<?>> rows)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (Iterator<? extends List<?>> each = rows.iterator(); each.hasNext(); ) {
        List<?> row = each.next();
        for (int i = 0; i < row.size(); i++) {
          statement.setObject(i + 1, row.get(i));
        }
        statement.addBatch();
      }
      return statement.executeBatch();
    }
  }

  static AbstractThrowableAssert<?, ?> assertFails(String state, ThrowingCallable call) {
    return assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            SQLException.class,
            error -> assertThat(error.getSQLState()).as(error.getMessage()).isEqualTo(state));
  }
}
