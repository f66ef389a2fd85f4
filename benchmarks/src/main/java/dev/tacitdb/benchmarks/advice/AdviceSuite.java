package dev.tacitdb.benchmarks.advice;

import dev.tacitdb.benchmarks.Answer;
import dev.tacitdb.benchmarks.Grid;
import dev.tacitdb.benchmarks.LocalServer;
import dev.tacitdb.benchmarks.Parameters;
import dev.tacitdb.benchmarks.Sql;
import dev.tacitdb.benchmarks.Suite;
import dev.tacitdb.benchmarks.Tpch;
import dev.tacitdb.benchmarks.Turns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.TimeValue;

/** Times a workload on copies of its data: as loaded, and as {@code tacit advise} lays them out. */
public final class AdviceSuite implements Suite {
  private static final String DEFAULT = "Default";
  private static final String TPCH_SPACE = "--space=1.25";
  private static final String SHOP_SPACE = "--space=2";
  private static final String CONSTANTS = "--allow=*=constants";

  private static final TimeValue WARM_UP = TimeValue.milliseconds(300);

  /**
   * The layouts take turns at each part of the workload. The flags are those of each layout but the
   * default. The tables' trees are built beforehand.
   */
  private record Trial(
      String name,
      Map<String, List<String>> parts,
      Map<String, List<String>> flags,
      List<String> keyedTables) {}

  @FunctionalInterface
  private interface Load {
    void into(Connection connection) throws SQLException;
  }

  @Override
  public String summary() {
    return "The designer's advice beside the default and a greedy choice. Takes -p scale, rows, only and turns";
  }

  @Override
  public Report run(Options options, Path folder)
      throws IOException, SQLException, RunnerException, CommandLineOptionException {
    double scale = Parameters.positive(options, "scale", "1");
    var shop = new Shop(Parameters.rows(options, "1000000").get(0));
    List<String> chosen = Parameters.only(options, List.of("tpch", "keyed"));
    var run =
        new Run(
            folder,
            new Turns(options, Mode.SampleTime, 7),
            new Grid("Sum of the parts' median ms"),
            new Grid("Median ms of a part"),
            new Grid("Stored MiB"),
            new StringBuilder());
    if (chosen.contains("tpch")) {
      run.trial(tpch(), connection -> Tpch.load(connection, scale, "protection = 'oblivious'"));
    }
    if (chosen.contains("keyed")) {
      Map<String, List<String>> flags = new LinkedHashMap<>();
      flags.put("Greedy", List.of(SHOP_SPACE, "--greedy"));
      flags.put("Advised", List.of(SHOP_SPACE));
      run.trial(
          new Trial("Keyed", Map.of("Keyed", shop.statements()), flags, Shop.TABLES), shop::load);
    }
    return new Report(
        run.millis.plain() + run.parts.plain() + run.stored.plain() + run.scripts,
        run.turns.results(),
        run.millis);
  }

  private static Trial tpch() throws IOException {
    Map<String, List<String>> queries = new LinkedHashMap<>();
    Tpch.queries().forEach((name, sql) -> queries.put(name, List.of(sql)));
    Map<String, List<String>> flags = new LinkedHashMap<>();
    flags.put("Greedy", List.of(TPCH_SPACE, "--greedy"));
    flags.put("Advised", List.of(TPCH_SPACE));
    flags.put("Greedy, with constants", List.of(TPCH_SPACE, CONSTANTS, "--greedy"));
    flags.put("Advised, with constants", List.of(TPCH_SPACE, CONSTANTS));
    return new Trial("TPC-H", queries, flags, List.of());
  }

  private record Run(
      Path folder, Turns turns, Grid millis, Grid parts, Grid stored, StringBuilder scripts) {
    void trial(Trial trial, Load load) throws IOException, SQLException, RunnerException {
      Path home = Files.createTempDirectory(folder, "trial");
      Path loaded = home.resolve("loaded");
      try (var server = new LocalServer(loaded, LocalServer.DEFAULT_BUDGET);
          Connection connection = server.connect()) {
        load.into(connection);
      }
      List<String> workload = trial.parts().values().stream().flatMap(List::stream).toList();
      Path file = Files.writeString(home.resolve("workload.sql"), String.join(";\n", workload));
      List<String> names = new ArrayList<>(List.of(DEFAULT));
      names.addAll(trial.flags().keySet());
      Map<String, Layout> layouts = new LinkedHashMap<>();
      try {
        for (String name : names) {
          var layout = new Layout(loaded, home.resolve("copy" + layouts.size()));
          layouts.put(name, layout);
          prepare(trial, name, layout, file);
        }
        time(trial, layouts);
      } finally {
        for (Layout layout : layouts.values()) {
          layout.close();
        }
      }
    }

    private void time(Trial trial, Map<String, Layout> layouts)
        throws SQLException, RunnerException {
      Map<String, Double> sums = new LinkedHashMap<>();
      for (var part : trial.parts().entrySet()) {
        List<Answer> expected = new ArrayList<>();
        Map<String, Statements> tasks = new LinkedHashMap<>();
        for (var layout : layouts.entrySet()) {
          var task = new Statements(layout.getValue().connection(), part.getValue(), expected);
          turns.warmUp(task, Turns.PLANNING_RUNS, WARM_UP);
          tasks.put(layout.getKey(), task);
        }
        for (var times : turns.time(part.getKey(), tasks).entrySet()) {
          double median = times.getValue().getPercentile(50);
          parts.put(part.getKey(), times.getKey(), median);
          sums.merge(times.getKey(), median, Double::sum);
        }
      }
      sums.forEach((name, sum) -> millis.put(trial.name(), name, sum));
    }

    private void prepare(Trial trial, String name, Layout layout, Path workload)
        throws IOException, SQLException {
      System.out.println("# " + trial.name() + ": " + name);
      List<String> flags = trial.flags().get(name);
      if (flags != null) {
        scripts.append(
            "%s, `%s`:\n\n```sql\n%s```\n\n"
                .formatted(trial.name(), String.join(" ", flags), layout.advise(workload, flags)));
      }
      for (String table : trial.keyedTables()) {
        Sql.run(layout.connection(), "REINDEX TABLE " + table);
      }
      stored.put(trial.name(), name, (double) layout.storedBytes() / (1 << 20));
    }
  }
}
