package dev.tacitdb.benchmarks.calibration;

import static java.util.stream.Collectors.joining;

import dev.tacitdb.benchmarks.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * Times replies and writes through JDBC, since the channel and the driver do much of their work.
 * What a plan can save there is dead slots, so these statements match no row, in padded mode.
 */
final class StatementSamples {
  private static final List<Integer> WIDTHS = List.of(2, 12);
  private static final int FIRST_ROWS = 64;
  private static final int GROWTH = 4;

  private final Connection connection;
  private final int runs;
  private final List<Sample> samples = new ArrayList<>();

  private StatementSamples(Connection connection, int runs) {
    this.connection = connection;
    this.runs = runs;
  }

  static List<Sample> measure(int mostRows, int runs) throws SQLException {
    String url = "jdbc:tacit:mem:" + UUID.randomUUID() + "?mode=padded";
    try (Connection connection = DriverManager.getConnection(url)) {
      var measured = new StatementSamples(connection, runs);
      // The first round is for the JIT compiler.
      measured.measureTable(WIDTHS.get(0), mostRows);
      measured.samples.clear();
      for (int planes : WIDTHS) {
        measured.measureTable(planes, mostRows);
      }
      return measured.samples;
    }
  }

  private void measureTable(int planes, int mostRows) throws SQLException {
    String columns =
        IntStream.range(1, planes).mapToObj(i -> ", c" + i + " INT NOT NULL").collect(joining());
    String zeros = ", 0".repeat(planes - 1);
    for (String table : List.of("source", "target")) {
      Sql.run(
          connection,
          "CREATE TABLE "
              + table
              + " (id INT PRIMARY KEY"
              + columns
              + ") WITH (storage = 'linear')");
    }
    Sql.run(connection, "INSERT INTO source VALUES (0" + zeros + ")");
    for (int rows = 1; rows <= mostRows; rows *= GROWTH) {
      if (rows >= FIRST_ROWS) {
        sample("Reply", rows, planes, "SELECT * FROM source WHERE id < 0");
        sample("Write", rows, planes, "INSERT INTO target SELECT * FROM source WHERE id < 0");
      }
      for (int size = rows; size < GROWTH * rows && rows < mostRows; size *= 2) {
        Sql.run(connection, "INSERT INTO source SELECT id + " + size + zeros + " FROM source");
      }
    }
    Sql.run(connection, "DROP TABLE source");
    Sql.run(connection, "DROP TABLE target");
  }

  private void sample(String formula, int rows, int planes, String sql) throws SQLException {
    long least = Long.MAX_VALUE;
    connection.setAutoCommit(false);
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int run = 0; run < runs; run++) {
        long start = System.nanoTime();
        if (statement.execute()) {
          drain(statement.getResultSet());
        }
        least = Math.min(least, System.nanoTime() - start);
        connection.rollback();
      }
    }
    connection.setAutoCommit(true);
    samples.add(
        new Sample(formula + " " + rows + " " + planes, (double) least, OptionalDouble.empty()));
  }

  private static void drain(ResultSet rows) throws SQLException {
    try (rows) {
      if (rows.next()) {
        throw new IllegalStateException("A query that matches nothing gave a row");
      }
    }
  }
}
