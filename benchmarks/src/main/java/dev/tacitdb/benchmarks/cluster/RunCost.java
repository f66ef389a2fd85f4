package dev.tacitdb.benchmarks.cluster;

import dev.tacitdb.benchmarks.LocalServer;
import dev.tacitdb.benchmarks.Task;
import java.sql.SQLException;
import java.time.Duration;
import java.util.stream.Stream;

/** The mean of a few runs of a query: by the clock, and in each side's processor time. */
record RunCost(double seconds, double serverSeconds, double workerSeconds) {
  private static final int RUNS = 5;

  /** What is done before each run does not count. */
  static RunCost of(Task query, Task before, LocalServer server, LocalCluster cluster)
      throws SQLException {
    double seconds = 0;
    double onServer = 0;
    double onWorkers = 0;
    for (int run = 0; run < RUNS; run++) {
      before.run();
      onServer -= cpuSeconds(Stream.of(server.process()));
      onWorkers -= cpuSeconds(cluster.processes());
      long start = System.nanoTime();
      query.run();
      seconds += (double) (System.nanoTime() - start) / 1e9;
      onServer += cpuSeconds(Stream.of(server.process()));
      onWorkers += cpuSeconds(cluster.processes());
    }
    return new RunCost(seconds / RUNS, onServer / RUNS, onWorkers / RUNS);
  }

  private static double cpuSeconds(Stream<ProcessHandle> processes) {
    return (double)
            processes
                .mapToLong(each -> each.info().totalCpuDuration().orElse(Duration.ZERO).toMillis())
                .sum()
        / 1e3;
  }
}
