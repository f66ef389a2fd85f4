package dev.tacitdb.benchmarks.keyed;

import dev.tacitdb.benchmarks.Contender;
import dev.tacitdb.benchmarks.Grid;
import dev.tacitdb.benchmarks.Suite;
import dev.tacitdb.benchmarks.Task;
import dev.tacitdb.benchmarks.Turns;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.TimeValue;

/** The percentiles of each {@link Operation}, on tables of any number of sizes. */
final class Latencies {
  /** A server's JIT compiler needs thousands of calls. */
  private static final TimeValue WARM_UP = TimeValue.seconds(8);

  private static final TimeValue WARM_UP_OF_RIVALS = TimeValue.seconds(1);

  private final Turns turns;
  private final Grid medians = new Grid("Keyed statements: median µs");
  private final Grid tails = new Grid("Keyed statements: 99th percentile µs");

  Latencies(Options options) throws CommandLineOptionException {
    turns = new Turns(options, Mode.SampleTime, 20);
  }

  void time(List<Contender> contenders, String table, int rows)
      throws SQLException, RunnerException {
    for (Operation operation : Operation.values()) {
      String work = String.format(Locale.ROOT, "%s, %,d rows", operation.title, rows);
      System.out.println("# " + work);
      Map<String, Task> tasks = new LinkedHashMap<>();
      for (Contender contender : contenders) {
        Task task = operation.on(new Accounts(contender.connection(), table), rows);
        turns.warmUp(task, 1, contender.isTacit() ? WARM_UP : WARM_UP_OF_RIVALS);
        tasks.put(contender.name(), task);
      }
      turns
          .time(work, tasks)
          .forEach(
              (contender, millis) -> {
                medians.put(work, contender, 1e3 * millis.getPercentile(50));
                tails.put(work, contender, 1e3 * millis.getPercentile(99));
              });
    }
  }

  Suite.Report report(String otherTables, List<RunResult> otherResults) {
    return new Suite.Report(
        medians.withRatios() + tails.withRatios() + otherTables,
        Stream.concat(turns.results().stream(), otherResults.stream()).toList(),
        medians);
  }
}
