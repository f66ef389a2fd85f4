package dev.tacitdb.benchmarks.keyed;

import dev.tacitdb.benchmarks.Sql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.LongStream;

/** The keyed statements on one connection. Each throws if its answer is wrong. */
public final class Accounts {
  static final int PAGE_ROWS = 50;

  private final PreparedStatement select;
  private final PreparedStatement page;
  private final PreparedStatement range;
  private final PreparedStatement update;
  private final PreparedStatement insert;
  private final PreparedStatement delete;

  /** The statements last as long as the connection. */
  public Accounts(Connection connection, String table) throws SQLException {
    select = connection.prepareStatement("SELECT owner, balance FROM " + table + " WHERE id = ?");
    page =
        connection.prepareStatement(
            "SELECT id, balance FROM " + table + " WHERE id >= ? ORDER BY id LIMIT " + PAGE_ROWS);
    range =
        connection.prepareStatement("SELECT id, owner FROM " + table + " WHERE id >= ? AND id < ?");
    update =
        connection.prepareStatement("UPDATE " + table + " SET balance = balance + 1 WHERE id = ?");
    insert = connection.prepareStatement("INSERT INTO " + table + " VALUES (?, ?, 0)");
    delete = connection.prepareStatement("DELETE FROM " + table + " WHERE id = ?");
  }

  /** The ids are the even numbers from 0, which leaves a free one beside each. */
  public static void load(Connection connection, String table, int rows, String storage)
      throws SQLException {
    Sql.run(
        connection,
        "CREATE TABLE %s (id BIGINT PRIMARY KEY, owner VARCHAR(48), balance BIGINT)%s"
            .formatted(table, Sql.with(connection, "storage = '" + storage + "'")));
    Sql.load(
        connection,
        table,
        3,
        LongStream.range(0, rows).mapToObj(row -> List.of(2 * row, owner(2 * row), 0L)));
  }

  /** Returns once the index is built. */
  public static void buildIndex(Connection connection, String table) throws SQLException {
    Sql.run(connection, "REINDEX TABLE " + table);
  }

  /** A random one with a whole page after it. */
  static long storedId(int rows) {
    return 2L * ThreadLocalRandom.current().nextInt(rows - PAGE_ROWS);
  }

  /** Reads the rows from the first id up to the end. Their order does not change the result. */
  public long digest(long first, long end) throws SQLException {
    range.setLong(1, first);
    range.setLong(2, end);
    long digest = 0;
    try (ResultSet rows = range.executeQuery()) {
      while (rows.next()) {
        digest += (rows.getLong(1) + 1) * rows.getString(2).hashCode();
      }
    }
    return digest;
  }

  public void select(long id) throws SQLException {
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

  public void insert(long id) throws SQLException {
    insert.setLong(1, id);
    insert.setString(2, owner(id));
    check(insert.executeUpdate() == 1, "insert", id);
  }

  public void delete(long id) throws SQLException {
    delete.setLong(1, id);
    check(delete.executeUpdate() == 1, "delete", id);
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
