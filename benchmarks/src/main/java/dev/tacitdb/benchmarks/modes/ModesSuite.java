package dev.tacitdb.benchmarks.modes;

import dev.tacitdb.benchmarks.Answer;
import dev.tacitdb.benchmarks.LocalServer;
import dev.tacitdb.benchmarks.Parameters;
import dev.tacitdb.benchmarks.Race;
import dev.tacitdb.benchmarks.Sql;
import dev.tacitdb.benchmarks.Suite;
import dev.tacitdb.benchmarks.Tpch;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;

/**
 * Runs TPC-H and some short statements in the default mode, in padded mode, and on encrypted
 * tables. Each must give the default mode's answer.
 */
public final class ModesSuite implements Suite {
  /** The largest result, of query 16, has about three quarters as many. */
  private static final double RESULT_ROWS_PER_SCALE = 40_000;

  private static final String MEMORY = "8g";
  private static final List<String> NAMES = List.of("oblivious", "padded", "encrypted");

  /** Writes come last, since they leave a delta for later scans to fold in. */
  private static final List<List<String>> SHORT_STATEMENTS =
      List.of(
          List.of("Select by key", "SELECT o_totalprice FROM orders WHERE o_orderkey = 7"),
          List.of(
              "Page of 50",
              "SELECT o_orderkey, o_totalprice FROM orders WHERE o_orderkey > 99"
                  + " ORDER BY o_orderkey LIMIT 50"),
          List.of("Select by scan", "SELECT o_totalprice FROM orders WHERE o_custkey = 7"),
          List.of("Update by key", "UPDATE orders SET o_shippriority = 1 WHERE o_orderkey = 7"),
          List.of("Update by scan", "UPDATE orders SET o_shippriority = 1 WHERE o_custkey = 7"));

  @Override
  public String summary() {
    return "Padded mode and encrypted tables beside the default. Takes -p scale and -p turns";
  }

  @Override
  public Report run(Options options, Path folder)
      throws IOException, SQLException, RunnerException, CommandLineOptionException {
    double scale = Parameters.positive(options, "scale", "0.1");
    var race = new Race(options);
    try (var oblivious = new LocalServer(folder.resolve("oblivious"), MEMORY);
        var encrypted = new LocalServer(folder.resolve("encrypted"), MEMORY)) {
      load(oblivious, scale, "oblivious");
      load(encrypted, scale, "encrypted");
      long bound = Math.max(100, Math.round(RESULT_ROWS_PER_SCALE * scale));
      var modes =
          new Modes(
              race,
              oblivious,
              List.of(
                  oblivious.url(),
                  oblivious.url() + "&mode=padded&maxResultRows=" + bound,
                  encrypted.url()));
      return new Report(table(measure(modes)), race.results());
    }
  }

  private static void load(LocalServer server, double scale, String protection)
      throws SQLException {
    System.out.println("# Loading " + protection + " tables");
    try (Connection connection = server.connect()) {
      Tpch.load(connection, scale, "protection = '" + protection + "'");
      Sql.run(connection, "REINDEX TABLE orders");
    }
  }

  private static Map<String, List<Double>> measure(Modes modes)
      throws IOException, SQLException, RunnerException {
    Map<String, List<Double>> millis = new LinkedHashMap<>();
    for (int query = 1; query <= Tpch.QUERIES; query++) {
      millis.put("TPC-H query " + query, modes.millis(Tpch.query(query)));
    }
    List<List<Double>> queries = List.copyOf(millis.values());
    millis.put(
        "TPC-H, geometric mean",
        IntStream.range(0, NAMES.size())
            .mapToObj(mode -> Race.geometricMean(queries.stream().mapToDouble(q -> q.get(mode))))
            .toList());
    for (List<String> statement : SHORT_STATEMENTS) {
      millis.put(statement.get(0), modes.millis(statement.get(1)));
    }
    return millis;
  }

  private static String table(Map<String, List<Double>> millis) {
    var text = new StringBuilder("%-22s".formatted("ms (over oblivious)"));
    NAMES.forEach(name -> text.append("%18s".formatted(name)));
    millis.forEach(
        (name, times) -> {
          text.append("%n%-22s".formatted(name));
          for (double time : times) {
            text.append(String.format(Locale.ROOT, "%11.2f (%4.2f)", time, time / times.get(0)));
          }
        });
    return text + System.lineSeparator();
  }

  /** The URLs are in the order of {@link #NAMES}. */
  private record Modes(Race race, LocalServer reference, List<String> urls) {
    List<Double> millis(String sql) throws SQLException, RunnerException {
      List<Race.Entrant> entrants = new ArrayList<>();
      for (int mode = 0; mode < NAMES.size(); mode++) {
        entrants.add(new Race.Entrant(NAMES.get(mode), urls.get(mode), sql));
      }
      try (Connection connection = reference.connect()) {
        return List.copyOf(race.run(entrants, Answer.of(connection, sql)).values());
      }
    }
  }
}
