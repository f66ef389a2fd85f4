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
  public static final List<String> STORAGES = List.of("linear", "indexed", "auto");

  private static final int BATCH_ROWS = 50_000;

  private Sql() {}

  public static void run(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** The end of a CREATE TABLE with Tacit's options, which a rival goes without. */
  public static String with(Connection connection, String options) throws SQLException {
    return Product.of(connection) == Product.TACIT ? " WITH (" + options + ")" : "";
  }

  /** Inserts the rows in one transaction, and then makes the table ready for queries. */
  public static void load(
      Connection connection, String table, int columns, Stream<? extends List<?>> rows)
      throws SQLException {
    Product product = Product.of(connection);
    if (product == Product.DUCKDB) {
      DuckDb.append(connection, table, rows.iterator());
      run(connection, "CHECKPOINT");
    } else {
      insert(connection, table, columns, rows);
      run(connection, (product == Product.TACIT ? "VACUUM " : "VACUUM ANALYZE ") + table);
    }
  }

  private static void insert(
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
  }
}
