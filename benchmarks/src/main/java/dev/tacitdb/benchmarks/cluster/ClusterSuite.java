package dev.tacitdb.benchmarks.cluster;

import dev.tacitdb.benchmarks.LocalServer;
import dev.tacitdb.benchmarks.Parameters;
import dev.tacitdb.benchmarks.Suite;
import dev.tacitdb.benchmarks.Turns;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;

/**
 * Opaque's workloads on a standalone cluster of two workers, beside plain Spark SQL on the same.
 */
public final class ClusterSuite implements Suite {

  @Override
  public String summary() {
    return "Distributed queries beside Spark SQL. Takes -p rows, only and turns";
  }

  @Override
  public Report run(Options options, Path folder)
      throws IOException, SQLException, RunnerException, CommandLineOptionException {
    var data = new Analytics(Parameters.rows(options, "360000").get(0));
    Map<String, String> queries = Analytics.queries();
    queries.keySet().retainAll(Parameters.only(options, queries.keySet()));
    var figures = new Figures(new Turns(options, Mode.SingleShotTime, 7));
    try (var cluster = new LocalCluster(folder.resolve("cluster"));
        var rival = new SparkSql(cluster, folder.resolve("rival"))) {
      try (var server = new LocalServer(folder, LocalServer.DEFAULT_BUDGET, cluster.serveFlags());
          Connection alone = connect(server, "never");
          Connection spread = connect(server, "always")) {
        System.out.println("# Loading");
        data.load(alone);
        for (String table : Analytics.TABLES) {
          rival.copy(alone, table);
        }
        figures.compare(queries, rival, spread, alone);
        figures.cost(queries, spread, server, cluster, data.edges());
      }
      try (var server = new LocalServer(folder, Figures.SMALL_MEMORY, cluster.serveFlags());
          Connection spread = connect(server, "always")) {
        figures.outgrowMemory(Objects.requireNonNull(Analytics.queries().get("Q3")), rival, spread);
      }
    }
    return new Report(figures.text(), figures.turns.results(), figures.times);
  }

  private static Connection connect(LocalServer server, String distribute) throws SQLException {
    return DriverManager.getConnection(server.url() + "&distribute=" + distribute);
  }
}
