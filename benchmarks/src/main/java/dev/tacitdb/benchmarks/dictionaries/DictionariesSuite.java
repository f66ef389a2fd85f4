package dev.tacitdb.benchmarks.dictionaries;

import dev.tacitdb.benchmarks.Contender;
import dev.tacitdb.benchmarks.Grid;
import dev.tacitdb.benchmarks.LocalServer;
import dev.tacitdb.benchmarks.Parameters;
import dev.tacitdb.benchmarks.Product;
import dev.tacitdb.benchmarks.Rivals;
import dev.tacitdb.benchmarks.Sql;
import dev.tacitdb.benchmarks.Suite;
import dev.tacitdb.benchmarks.Turns;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.TimeValue;

/** Gives one column each encoding in turn, and times ranges of it beside DuckDB. */
public final class DictionariesSuite implements Suite {
  private static final List<String> ENCODINGS =
      List.of("NONE", "ED1", "ED2", "ED3", "ED4", "ED5", "ED6", "ED7", "ED8", "ED9");
  private static final List<Integer> RANGE_SIZES = List.of(2, 100);
  private static final TimeValue WARM_UP = TimeValue.milliseconds(500);

  // The paper's two columns.
  private static final int ROWS = 10_900_000;
  private static final int MANY_VALUES = 6_960_000;
  private static final int FEW_VALUES = 13_361;
  private static final int LEAST_VALUES = 100;

  @Override
  public String summary() {
    return "Ranges of encoded columns, beside DuckDB. Takes -p rows, rivals, only and turns";
  }

  @Override
  public Report run(Options options, Path folder)
      throws IOException, SQLException, RunnerException, CommandLineOptionException {
    int rows = Parameters.rows(options, Integer.toString(ROWS)).get(0);
    try (var rivals = new Rivals(options, "duckdb", folder);
        var server = new LocalServer(folder.resolve("tacit"), "4g");
        Connection connection = server.connect()) {
      var tacit = new Contender(Product.TACIT.title(), Product.TACIT, connection);
      var run =
          new Run(
              server,
              rivals.beside(tacit),
              Parameters.only(options, ENCODINGS),
              new Turns(options, Mode.SampleTime, 4),
              new Grid("Median ms of a range"),
              new Grid("Tacit's column"));
      run.column("C1", rows, new Values(rows, scaled(MANY_VALUES, rows), 12));
      run.column("C2", rows, new Values(rows, scaled(FEW_VALUES, rows), 10));
      return new Report(run.millis.plain() + run.sizes.plain(), run.turns.results(), run.millis);
    }
  }

  private static int scaled(int values, int rows) {
    return (int) Math.max(LEAST_VALUES, (long) values * rows / ROWS);
  }

  /** The first contender is the server's. */
  private record Run(
      LocalServer server,
      List<Contender> contenders,
      List<String> encodings,
      Turns turns,
      Grid millis,
      Grid sizes) {
    void column(String name, int rows, Values values)
        throws IOException, SQLException, RunnerException {
      for (Contender contender : contenders) {
        Connection connection = contender.connection();
        System.out.println("# Loading " + name + " into " + contender.name());
        Sql.run(
            connection,
            "DROP TABLE IF EXISTS t",
            "CREATE TABLE t (c VARCHAR(%d) NOT NULL)%s"
                .formatted(values.length(), Sql.with(connection, "protection = 'encrypted'")));
        Sql.load(connection, "t", 1, values.rows());
      }
      for (String encoding : encodings) {
        String row = name + " " + encoding;
        long began = System.nanoTime();
        Sql.run(contenders.get(0).connection(), "ALTER TABLE t ALTER c SET ENCODING " + encoding);
        sizes.put(row, "ALTER TABLE, s", (double) (System.nanoTime() - began) / 1e9);
        for (int size : RANGE_SIZES) {
          time(row + ", " + size + " values", values, size);
        }
        double bytes = (double) (server.storedBytes() - (long) rows * Long.BYTES);
        sizes.put(row, "Stored besides row ids, MB", bytes / 1e6);
        sizes.put(row, "Over the plain text", bytes / (double) values.plainBytes());
      }
    }

    private void time(String row, Values values, int size) throws SQLException, RunnerException {
      Map<String, RangeQuery> queries = new LinkedHashMap<>();
      for (Contender contender : contenders) {
        var query = new RangeQuery(contender.connection(), values, size);
        turns.warmUp(query, Turns.PLANNING_RUNS, WARM_UP);
        queries.put(contender.name(), query);
      }
      turns
          .time(row, queries)
          .forEach((who, times) -> millis.put(row, who, times.getPercentile(50)));
      for (RangeQuery query : queries.values()) {
        query.close();
      }
      System.out.println("# " + row);
    }
  }
}
