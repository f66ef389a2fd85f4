package dev.tacitdb.benchmarks.keyed;

import dev.tacitdb.benchmarks.Contender;
import dev.tacitdb.benchmarks.Contest;
import dev.tacitdb.benchmarks.Grid;
import dev.tacitdb.benchmarks.LocalServer;
import dev.tacitdb.benchmarks.Parameters;
import dev.tacitdb.benchmarks.Product;
import dev.tacitdb.benchmarks.Rivals;
import dev.tacitdb.benchmarks.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The latency of keyed statements beside the rivals', and Tacit's throughput. */
public final class KeyedSuite implements Suite {
  static final String TABLE = "account";
  static final String ROWS = "1000000";

  private static final String LATENCY = "latency";
  private static final String THROUGHPUT = "throughput";

  @Override
  public String summary() {
    return "Statements on one key. Takes -p rows, url, serve, rivals, only and turns";
  }

  @Override
  public Report run(Options options, Path folder)
      throws IOException, SQLException, RunnerException, CommandLineOptionException {
    return options.getParameter("url").hasValue()
        ? onGivenServer(options, folder)
        : onOwnServer(options, folder);
  }

  private static Report onOwnServer(Options options, Path folder)
      throws IOException, SQLException, RunnerException, CommandLineOptionException {
    List<String> parts = Parameters.only(options, List.of(LATENCY, THROUGHPUT));
    var latencies = new Latencies(options);
    var rates = new Grid("Statements a second");
    var servers = new StringBuilder();
    List<RunResult> results = new ArrayList<>();
    for (int rows : Parameters.rows(options, ROWS)) {
      var contest = new Contest(options, folder, LocalServer.residentBudget(rows));
      contest.run(
          contender -> {
            if (contender.isTacit() || parts.contains(LATENCY)) {
              Accounts.load(contender.connection(), TABLE, rows, "indexed");
            }
          },
          tacit -> Accounts.buildIndex(tacit.connection(), TABLE),
          (contenders, server) -> {
            if (parts.contains(LATENCY)) {
              latencies.time(contenders, TABLE, rows);
            }
            if (parts.contains(THROUGHPUT)) {
              for (RunResult run : throughput(options, server, rows)) {
                String work =
                    String.format(
                        Locale.ROOT, "%s, %,d rows", run.getPrimaryResult().getLabel(), rows);
                rates.put(work, contenders.get(0).name(), run.getPrimaryResult().getScore());
                results.add(run);
              }
            }
          });
      servers.append(
          String.format(Locale.ROOT, "With %,d rows:%n%n", rows) + contest.serverTable());
    }
    String tables = (results.isEmpty() ? "" : rates.plain()) + servers;
    return parts.contains(LATENCY)
        ? latencies.report(tables, results)
        : new Report(tables, results);
  }

  private static Report onGivenServer(Options options, Path folder)
      throws IOException, SQLException, RunnerException, CommandLineOptionException {
    // JMH splits a value at its commas.
    String url = String.join(",", options.getParameter("url").get());
    // For a URL that no driver takes, DriverManager's error would quote it, secrets and all.
    if (!url.startsWith("jdbc:tacit:") || options.getParameter("serve").hasValue()) {
      throw new CommandLineOptionException("url must begin with jdbc:tacit: and excludes serve");
    }
    var latencies = new Latencies(options);
    for (int rows : Parameters.rows(options, ROWS)) {
      try (var table = new ScratchTable(url);
          var rivals =
              new Rivals(options, Rivals.NONE, Files.createTempDirectory(folder, "rows"))) {
        List<Contender> contenders =
            rivals.beside(new Contender(Product.TACIT.title(), Product.TACIT, table.connection()));
        System.out.println("# Loading the table " + table.name());
        for (Contender contender : contenders) {
          Accounts.load(contender.connection(), table.name(), rows, "indexed");
        }
        Accounts.buildIndex(table.connection(), table.name());
        rivals.checkpoint();
        latencies.time(contenders, table.name(), rows);
      }
    }
    return latencies.report("", List.of());
  }

  private static Collection<RunResult> throughput(Options options, LocalServer server, int rows)
      throws RunnerException {
    System.out.println("# Throughput");
    // One is for a run with no forks, and the other for the forks.
    System.setProperty(Client.URL_PROPERTY, server.url());
    String forForks = "-D" + Client.URL_PROPERTY + "=" + server.url();
    return new Runner(
            new OptionsBuilder()
                .parent(options)
                .exclude("^(?!" + Pattern.quote(KeyedThroughput.class.getName()) + ")")
                .param("rows", Integer.toString(rows))
                .jvmArgsPrepend(forForks)
                .verbosity(options.verbosity().orElse(VerboseMode.SILENT))
                .shouldFailOnError(true)
                .build())
        .run();
  }
}
