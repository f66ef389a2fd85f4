package dev.tacitdb.benchmarks.cluster;

import dev.tacitdb.benchmarks.Grid;
import java.util.List;

/**
 * A model, not a measurement: one query on larger tables and clusters, from its costs here. Its
 * terms are added, since the server seals a job's input before any task starts.
 *
 * @param stageSeconds of a stage with no data
 * @param serverSeconds of processor time in one run, as is {@code workerSeconds}
 */
record ScaleModel(
    int rows, long stages, double stageSeconds, double serverSeconds, double workerSeconds) {
  private static final int GROWTH = 300;
  private static final int CORES_EACH = 4;
  private static final List<Integer> WORKERS = List.of(5, 50, 500);

  String table() {
    var grid =
        new Grid(
            "A MODEL of %d times the rows, on machines of %d cores: seconds"
                .formatted(GROWTH, CORES_EACH));
    for (int workers : WORKERS) {
      String column = workers + " workers";
      int cores = workers * CORES_EACH;
      double server = GROWTH * serverSeconds / CORES_EACH;
      double tasks = GROWTH * workerSeconds * sortingGrowth(cores) / cores;
      double scheduling = stages * stageSeconds;
      grid.put("The server seals and sends", column, server);
      grid.put("The workers sort and shuffle", column, tasks);
      grid.put("Stages start and end", column, scheduling);
      grid.put("Total", column, server + tasks + scheduling);
    }
    return grid.plain();
  }

  /** A partition's sort takes the square of its logarithm for each row. */
  private double sortingGrowth(int cores) {
    double here = Math.log((double) rows / LocalCluster.WORKERS);
    return Math.max(1, Math.pow(Math.log((double) GROWTH * rows / cores) / here, 2));
  }
}
