package dev.tacitdb.it;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The application of {@link LimitsTest}. It prints what becomes of each of its inputs. */
public final class LargeInputs {
  private final Connection connection;

  private interface Attempt {
    Object make() throws SQLException;
  }

  private LargeInputs(Connection connection) {
    this.connection = connection;
  }

  public static void main(String[] arguments) throws SQLException {
    try (Connection connection = DriverManager.getConnection(arguments[0])) {
      var inputs = new LargeInputs(connection);
      inputs.run("CREATE TABLE t AS SELECT n, n % 2 AS odd FROM generate_series(1, 100) AS s(n)");
      inputs.run("CREATE TABLE big AS SELECT n, 1 AS one FROM generate_series(1, 30000) AS s(n)");
      inputs.run("CREATE TABLE sink (n INTEGER, line TEXT)");
      inputs.within();
      inputs.past();
    }
  }

  private void within() {
    sql(
        "IN list",
        "SELECT count(*) FROM t WHERE n IN (" + list(32_768, ",", i -> "" + 2 * i) + ")");
    sql("ORs", "SELECT count(*) FROM t WHERE " + list(2000, " OR ", i -> "n = " + 2 * i));
    sql(
        "pairs",
        "SELECT count(*) FROM t WHERE " + list(1000, " OR ", i -> "(n = " + i + " AND odd = 1)"));
    sql(
        "nested ORs",
        "SELECT count(*) FROM t WHERE "
            + "(".repeat(99)
            + "n = 1"
            + list(99, "", i -> " OR n = " + i + ")"));
    sql(
        "CASE",
        "SELECT sum(CASE n " + list(1000, " ", i -> "WHEN " + i + " THEN 2") + " END) FROM t");
    sql("sum", "SELECT " + list(200, " + ", i -> "n") + " FROM t WHERE n = 2");
    sql(
        "UNION ALL",
        "SELECT count(*) FROM ("
            + list(300, " UNION ALL ", i -> "SELECT n FROM t WHERE n = " + i)
            + ") u");
    sql(
        "joins",
        "SELECT count(*) FROM t t0 " + list(60, " ", i -> "JOIN t t%d USING (n)".formatted(i)));
    sql("columns", "CREATE TABLE wide (" + list(1600, ",", i -> "c" + i + " INTEGER") + ")");
    sql("their row", "INSERT INTO wide VALUES (" + list(1600, ",", i -> "" + i) + ")");
    sql("their query", "SELECT * FROM wide");
    sql("VALUES", "INSERT INTO sink VALUES " + list(100_000, ",", i -> "(" + i + ",'a line')"));
    report("batch", () -> batch(200_000));
    sql("text", "SELECT length('" + "x".repeat(65_536) + "')");
  }

  private void past() {
    sql("long statement", "SELECT 1 /*" + "x".repeat(17 << 20) + "*/");
    sql("deep parentheses", "SELECT " + "(".repeat(1 << 20) + "1" + ")".repeat(1 << 20));
    sql("deep subqueries", "SELECT * FROM (".repeat(5000) + "SELECT 1" + ") s".repeat(5000));
    sql("deep CASE", "SELECT " + "CASE WHEN true THEN ".repeat(3000) + "1" + " END".repeat(3000));
    sql("deep NOT", "SELECT " + "NOT ".repeat(15_000) + "true");
    sql("deep casts", "SELECT 1" + "::int".repeat(9000));
    sql("long sum", "SELECT 1" + "+1".repeat(4 << 20));
    sql("long IN list", "SELECT 1 WHERE 1 IN (1" + ",1".repeat(4 << 20) + ")");
    sql("long VALUES", "INSERT INTO sink (n) VALUES (1)" + ",(1)".repeat(4_000_000));
    sql("many unions", list(3000, " UNION ", i -> "SELECT n FROM t"));
    sql(
        "doubling WITH",
        "WITH w0 AS (SELECT n FROM t)"
            + list(60, "", i -> ", w%d AS (SELECT a.n FROM w%d a, w%2$d b)".formatted(i, i - 1))
            + " SELECT * FROM w60");
    sql(
        "many grouping sets",
        "SELECT 1 FROM wide GROUP BY CUBE (" + list(30, ",", i -> "c" + i) + ")");
    sql("many columns", "CREATE TABLE wider (" + list(1601, ",", i -> "c" + i + " INTEGER") + ")");
    sql("many outputs", "SELECT " + list(500, ",", i -> "*") + " FROM wide");
    sql("long text", "SELECT '" + "x".repeat(65_537) + "'");
    sql("long number", "SELECT " + "9".repeat(4 << 20));
    sql("long repeat", "SELECT repeat('x', 2000000000)");
    sql(
        "padded VALUES",
        "INSERT INTO sink VALUES (0, '" + "x".repeat(60_000) + "')" + ",(1,'')".repeat(50_000));
    sql("large product", "SELECT a.n, b.n FROM big a, big b");
    sql("large join", "SELECT a.n, b.n FROM big a JOIN big b USING (one)");
    sql("large series", "SELECT count(*) FROM generate_series(1, 1000000000000)");
    sql(
        "endless recursion",
        "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT r.n FROM r, t) SELECT count(*) FROM r");
    sql("afterwards", "SELECT count(*) FROM sink");
  }

  private void sql(String name, String statement) {
    report(name, () -> run(statement));
  }

  /** The first value, or the rows written. */
  private Object run(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        return statement.getUpdateCount();
      }
      ResultSet rows = statement.getResultSet();
      return rows.next() ? rows.getString(1) : "nothing";
    }
  }

  private int batch(int rows) throws SQLException {
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO sink VALUES (?, ?)")) {
      for (int row = 0; row < rows; row++) {
        insert.setInt(1, row);
        insert.setString(2, "line " + row);
        insert.addBatch();
      }
      return IntStream.of(insert.executeBatch()).sum();
    }
  }

  private static void report(String name, Attempt attempt) {
    try {
      System.out.println(name + ": " + attempt.make());
    } catch (SQLException e) {
      System.out.println(name + ": " + e.getSQLState());
    }
  }

  private static String list(int count, String between, IntFunction<String> item) {
    return IntStream.rangeClosed(1, count).mapToObj(item).collect(joining(between));
  }
}
