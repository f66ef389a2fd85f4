package dev.tacitdb.benchmarks;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A digest of a query's rows, in any order and as text, or the count of a write's. */
public record Answer(long rows, long sum) {
  private static final Answer NONE = new Answer(0, 0);

  public static Answer of(Stream<? extends List<?>> rows) {
    return rows.map(Answer::ofRow).reduce(NONE, Answer::plus);
  }

  public static Answer of(Connection connection, String sql) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      return of(statement);
    }
  }

  static Answer of(PreparedStatement statement) throws SQLException {
    return statement.execute()
        ? of(statement.getResultSet())
        : new Answer(statement.getUpdateCount(), 0);
  }

  private static Answer of(ResultSet rows) throws SQLException {
    Answer answer = NONE;
    int columns = rows.getMetaData().getColumnCount();
    while (rows.next()) {
      List<String> row = new ArrayList<>();
      for (int column = 1; column <= columns; column++) {
        row.add(String.valueOf(rows.getString(column)));
      }
      answer = answer.plus(ofRow(row));
    }
    return answer;
  }

  /** The square keeps values that have swapped rows from giving the same sum. */
  private static Answer ofRow(List<?> row) {
    long hash = row.stream().map(String::valueOf).toList().hashCode();
    return new Answer(1, hash * (hash + 1));
  }

  private Answer plus(Answer other) {
    return new Answer(rows + other.rows, sum + other.sum);
  }
}
