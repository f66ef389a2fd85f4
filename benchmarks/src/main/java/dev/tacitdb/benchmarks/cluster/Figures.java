package dev.tacitdb.benchmarks.cluster;

import dev.tacitdb.benchmarks.Grid;
import dev.tacitdb.benchmarks.LocalServer;
import dev.tacitdb.benchmarks.Rows;
import dev.tacitdb.benchmarks.Task;
import dev.tacitdb.benchmarks.Turns;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.TimeValue;

/** Takes the measurements of {@link ClusterSuite}, and fills its tables. */
final class Figures {
  private static final String SPREAD = "Tacit on Spark";
  static final String SMALL_MEMORY = "4m";
  private static final TimeValue WARM_UP = TimeValue.seconds(10);

  final Turns turns;
  final Grid times = new Grid("Median milliseconds");
  private final Grid costs = new Grid("A distributed run");
  private String model = "";

  Figures(Turns turns) {
    this.turns = turns;
  }

  /** All warm up before any is timed, or the first would pay for compiling Spark. */
  void compare(Map<String, String> queries, SparkSql rival, Connection spread, Connection alone)
      throws SQLException, RunnerException {
    Map<String, Map<String, Task>> works = new LinkedHashMap<>();
    for (var query : queries.entrySet()) {
      System.out.println("# Warming up " + query.getKey());
      String sql = query.getValue();
      Map<String, Task> tasks = new LinkedHashMap<>();
      tasks.put(SPREAD, () -> read(spread, sql));
      tasks.put("Tacit alone", () -> read(alone, sql));
      tasks.put(Grid.SPARK_SQL, () -> rival.count(sql));
      for (Task task : tasks.values()) {
        turns.warmUp(task, Turns.PLANNING_RUNS, WARM_UP);
      }
      check(sql, rival, spread);
      check(sql, rival, alone);
      works.put(query.getKey(), tasks);
    }
    for (var work : works.entrySet()) {
      turns
          .time(work.getKey(), work.getValue())
          .forEach((who, millis) -> times.put(work.getKey(), who, millis.getPercentile(50)));
    }
  }

  void cost(
      Map<String, String> queries,
      Connection spread,
      LocalServer server,
      LocalCluster cluster,
      int edges)
      throws SQLException, RunnerException {
    Task least = () -> read(spread, Analytics.LEAST_JOB);
    turns.warmUp(least, Turns.PLANNING_RUNS, WARM_UP);
    double stageMillis =
        Objects.requireNonNull(turns.time("Least job", Map.of(SPREAD, least)).get(SPREAD))
            .getPercentile(50);
    costs.put("A job of one empty stage", "Milliseconds", stageMillis);
    for (var query : queries.entrySet()) {
      String name = query.getKey();
      Task run = () -> read(spread, query.getValue());
      RunCost first = RunCost.of(run, () -> Analytics.rewrite(spread), server, cluster);
      RunCost later = RunCost.of(run, () -> {}, server, cluster);
      long stages = stagesOf(spread, query.getValue());
      costs.put(name, "Stages", (double) stages);
      costs.put(name, "Server's processor, ms", 1e3 * later.serverSeconds());
      costs.put(name, "Workers' processors, ms", 1e3 * later.workerSeconds());
      costs.put(name, "After a write: ms", 1e3 * first.seconds());
      costs.put(name, "After a write: server's, ms", 1e3 * first.serverSeconds());
      if (name.equals(Analytics.PAGE_RANK)) {
        model = new ScaleModel(edges, stages, stageMillis / 1e3, first, later).table();
      }
    }
  }

  void outgrowMemory(String sql, SparkSql rival, Connection spread) throws SQLException {
    check(sql, rival, spread);
    long start = System.nanoTime();
    read(spread, sql);
    costs.put(
        "Q3, with " + SMALL_MEMORY + " for each engine",
        "Milliseconds",
        (double) (System.nanoTime() - start) / 1e6);
  }

  String text() {
    return times.withSummary() + costs.plain() + model;
  }

  private static void check(String sql, SparkSql rival, Connection tacit) throws SQLException {
    try (Statement statement = tacit.createStatement()) {
      Optional<String> difference =
          new Rows(statement.executeQuery(sql)).differenceFrom(rival.rows(sql));
      if (difference.isPresent()) {
        throw new SQLException("Tacit and Spark SQL disagree on " + sql + ": " + difference.get());
      }
    }
  }

  private static void read(Connection tacit, String sql) throws SQLException {
    try (Statement statement = tacit.createStatement()) {
      new Rows(statement.executeQuery(sql)).count();
    }
  }

  private static long stagesOf(Connection tacit, String sql) throws SQLException {
    long stages = 0;
    try (Statement statement = tacit.createStatement()) {
      for (ResultSet lines = statement.executeQuery("EXPLAIN " + sql); lines.next(); ) {
        stages += lines.getString(1).strip().startsWith("Stage ") ? 1 : 0;
      }
    }
    return stages;
  }
}
