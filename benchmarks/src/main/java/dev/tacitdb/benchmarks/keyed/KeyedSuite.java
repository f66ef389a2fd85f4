package dev.tacitdb.benchmarks.keyed;

import dev.tacitdb.benchmarks.LocalServer;
import dev.tacitdb.benchmarks.Parameters;
import dev.tacitdb.benchmarks.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/**
 * Runs JMH with its usual options, once for each table size and budget. The server is started here
 * rather than in JMH's forks, so that a table is loaded once and its index built once.
 */
public final class KeyedSuite implements Suite {
  static final String SMALL = "1000000";
  static final String LARGE = "10000000";
  static final String RESIDENT = "resident";

  @Override
  public String summary() {
    return "Latency and throughput of keyed statements. Takes -p rows and -p memory";
  }

  @Override
  public Report run(Options options, Path folder)
      throws IOException, SQLException, RunnerException, CommandLineOptionException {
    var figures = new Figures();
    for (int rows : Parameters.rows(options, SMALL, LARGE)) {
      Path home = Files.createTempDirectory(folder, "rows");
      System.out.println("# Loading " + rows + " rows");
      try (var server = new LocalServer(home, budget(RESIDENT, rows));
          Connection connection = server.connect()) {
        Accounts.load(connection, rows);
      }
      for (String memory : options.getParameter("memory").orElse(List.of(RESIDENT))) {
        try (var server = new LocalServer(home, budget(memory, rows))) {
          measureBuild(server, rows, memory, figures);
          figures.addRuns(rows, memory, measure(options, server, rows, memory));
        }
      }
    }
    return new Report(figures.toString(), figures.results());
  }

  private static String budget(String memory, int rows) {
    return memory.equals(RESIDENT) ? LocalServer.residentBudget(rows) : memory;
  }

  /** From the login that unlocks a server just started, so the table's reading is included. */
  private static void measureBuild(LocalServer server, int rows, String memory, Figures figures)
      throws IOException, SQLException {
    System.out.println("# Building the index");
    long before = server.residentBytes();
    long start = System.nanoTime();
    try (Connection connection = server.connect()) {
      Accounts.buildIndex(connection);
    }
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    figures.addBuild(
        rows, memory, time, server.residentBytes() - before, server.peakResidentBytes() - before);
  }

  private static Collection<RunResult> measure(
      Options options, LocalServer server, int rows, String memory) throws RunnerException {
    // One is for a run with no forks, and the other for the forks.
    System.setProperty(Client.URL_PROPERTY, server.url());
    String forForks = "-D" + Client.URL_PROPERTY + "=" + server.url();
    return new Runner(
            new OptionsBuilder()
                .parent(options)
                .exclude("^(?!" + Pattern.quote(KeyedSuite.class.getPackageName()) + ")")
                .param("rows", Integer.toString(rows))
                .param("memory", memory)
                .jvmArgsPrepend(forForks)
                .shouldFailOnError(true)
                .build())
        .run();
  }
}
