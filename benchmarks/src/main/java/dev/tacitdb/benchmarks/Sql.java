package dev.tacitdb.benchmarks;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** The statements that set a benchmark up. */
public final class Sql {
  private static final int BATCH_ROWS = 50_000;

  private Sql() {}

  public static void run(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** Inserts the rows in one transaction, and then folds them into the table's sorted base. */
  public static void load(
      Connection connection, String table, int columns, Stream<? extends List<?>> rows)
      throws SQLException {
    String marks = String.join(", ", Collections.nCopies(columns, "?"));
    connection.setAutoCommit(false);
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO " + table + " VALUES (" + marks + ")")) {
      long count = 0;
      for (Iterator<? extends List<?>> each = rows.iterator(); each.hasNext(); ) {
        List<?> row = each.next();
        for (int column = 0; column < columns; column++) {
          insert.setObject(column + 1, row.get(column));
        }
        insert.addBatch();
        if (++count % BATCH_ROWS == 0 || !each.hasNext()) {
          insert.executeBatch();
        }
      }
    }
    connection.commit();
    connection.setAutoCommit(true);
    run(connection, "VACUUM " + table);
  }
}
