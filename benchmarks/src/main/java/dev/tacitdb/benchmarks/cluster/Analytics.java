package dev.tacitdb.benchmarks.cluster;

import dev.tacitdb.benchmarks.Sql;
import dev.tacitdb.benchmarks.bigdata.BigDataSuite;
import dev.tacitdb.benchmarks.bigdata.WebLogs;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The workloads of Opaque's paper as SQL, on tables that are generated alike each time. */
record Analytics(int rows) {
  static final List<String> TABLES =
      List.of("rankings", "uservisits", "vertices", "edges", "points");
  static final String PAGE_RANK = "PageRank";

  /** One stage, with next to no data. */
  static final String LEAST_JOB = "SELECT count(*) FROM few";

  private static final int EDGES_PER_VERTEX = 3;
  private static final int FEW_ROWS = 64;

  static Map<String, String> queries() {
    Map<String, String> queries = new LinkedHashMap<>(BigDataSuite.QUERIES);
    queries.put(
        PAGE_RANK,
        """
        SELECT dst, 0.15 + 0.85 * sum(score / degree) AS next FROM edges JOIN vertices ON id = src
        GROUP BY dst ORDER BY next DESC LIMIT 100""");
    queries.put(
        "Least squares",
        "SELECT sum(x1 * x1), sum(x1 * x2), sum(x2 * x2), sum(x1 * y), sum(x2 * y) FROM points");
    return queries;
  }

  int edges() {
    return EDGES_PER_VERTEX * rows;
  }

  void load(Connection connection) throws SQLException {
    new WebLogs(rows, false).load(connection, "linear");
    Sql.run(
        connection,
        "CREATE TABLE vertices (id INT PRIMARY KEY, score DOUBLE PRECISION NOT NULL, degree INT NOT NULL)",
        "CREATE TABLE edges (src INT NOT NULL, dst INT NOT NULL)",
        "CREATE TABLE points (x1 DOUBLE PRECISION NOT NULL, x2 DOUBLE PRECISION NOT NULL, y DOUBLE PRECISION NOT NULL)",
        "CREATE TABLE few AS SELECT n FROM generate_series(1, " + FEW_ROWS + ") AS n");
    var random = new SplittableRandom(9);
    Sql.load(
        connection,
        "vertices",
        3,
        IntStream.range(0, rows)
            .mapToObj(id -> List.of(id, random.nextDouble(), EDGES_PER_VERTEX)));
    // A few vertices get most of the links.
    Sql.load(
        connection,
        "edges",
        2,
        IntStream.range(0, edges())
            .mapToObj(
                edge -> List.of(edge % rows, (int) (rows * Math.pow(random.nextDouble(), 3)))));
    Sql.load(connection, "points", 3, Stream.generate(() -> point(random)).limit(edges()));
  }

  /** Leaves the same rows, in tables that no cluster has seen. */
  static void rewrite(Connection connection) throws SQLException {
    Sql.run(
        connection,
        "UPDATE rankings SET avgDuration = avgDuration",
        "UPDATE uservisits SET duration = duration",
        "UPDATE vertices SET degree = degree",
        "UPDATE edges SET dst = dst",
        "UPDATE points SET y = y",
        "VACUUM");
  }

  private static List<Double> point(SplittableRandom random) {
    double x1 = random.nextDouble();
    double x2 = random.nextDouble();
    return List.of(x1, x2, 2 * x1 - x2 + random.nextDouble(-0.1, 0.1));
  }
}
