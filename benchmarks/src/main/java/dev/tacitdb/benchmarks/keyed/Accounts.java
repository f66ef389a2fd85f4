package dev.tacitdb.benchmarks.keyed;

import dev.tacitdb.benchmarks.Sql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;

/** The keyed statements on one connection. Each throws if its answer is wrong. */
final class Accounts implements AutoCloseable {
  static final int PAGE_ROWS = 50;

  private final Connection connection;
  private final PreparedStatement select;
  private final PreparedStatement page;
  private final PreparedStatement update;
  private final PreparedStatement insert;
  private final PreparedStatement delete;

  Accounts(Connection connection) throws SQLException {
    this.connection = connection;
    select = connection.prepareStatement("SELECT owner, balance FROM account WHERE id = ?");
    page =
        connection.prepareStatement(
            "SELECT id, balance FROM account WHERE id >= ? ORDER BY id LIMIT " + PAGE_ROWS);
    update = connection.prepareStatement("UPDATE account SET balance = balance + 1 WHERE id = ?");
    insert = connection.prepareStatement("INSERT INTO account VALUES (?, ?, 0)");
    delete = connection.prepareStatement("DELETE FROM account WHERE id = ?");
  }

  /** The ids are the even numbers from 0, which leaves a free one beside each. */
  static void load(Connection connection, int rows) throws SQLException {
    Sql.run(
        connection,
        "CREATE TABLE account (id BIGINT PRIMARY KEY, owner VARCHAR(48), balance BIGINT)"
            + " WITH (storage = 'indexed')");
    Sql.load(
        connection,
        "account",
        3,
        LongStream.range(0, rows).mapToObj(row -> List.of(2 * row, owner(2 * row), 0L)));
  }

  /** Returns once the index is built. */
  static void buildIndex(Connection connection) throws SQLException {
    Sql.run(connection, "REINDEX TABLE account");
  }

  void select(long id) throws SQLException {
    select.setLong(1, id);
    try (ResultSet row = select.executeQuery()) {
      check(row.next() && row.getString(1).equals(owner(id)) && !row.next(), "select", id);
    }
  }

  void page(long first) throws SQLException {
    page.setLong(1, first);
    try (ResultSet rows = page.executeQuery()) {
      for (int row = 0; row < PAGE_ROWS; row++) {
        check(rows.next() && rows.getLong(1) == first + 2L * row, "range", first);
      }
      check(!rows.next(), "range", first);
    }
  }

  void update(long id) throws SQLException {
    update.setLong(1, id);
    check(update.executeUpdate() == 1, "update", id);
  }

  void insert(long id) throws SQLException {
    insert.setLong(1, id);
    insert.setString(2, owner(id));
    check(insert.executeUpdate() == 1, "insert", id);
  }

  void delete(long id) throws SQLException {
    delete.setLong(1, id);
    check(delete.executeUpdate() == 1, "delete", id);
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  /** Fills the column's 48 characters. */
  private static String owner(long id) {
    return HexFormat.of().toHexDigits(id * 0x9E3779B97F4A7C15L).repeat(3);
  }

  private static void check(boolean right, String statement, long id) {
    if (!right) {
      throw new IllegalStateException("The " + statement + " of id " + id + " gave a wrong answer");
    }
  }
}
