package dev.tacitdb.benchmarks.cluster;

import dev.tacitdb.benchmarks.Grid;
import java.util.List;

/**
 * A model, not a measurement: one query on larger tables and clusters, from its costs here. Its
 * terms are added, as if none overlapped. The server's time in a later run counts as scheduling,
 * which holds for the owner's scans of tables that have no delta.
 *
 * @param rows of the largest table
 * @param stageSeconds of a stage with no data
 * @param first a run that sends the tables
 * @param later one that finds them with the workers
 */
record ScaleModel(int rows, long stages, double stageSeconds, RunCost first, RunCost later) {
  private static final int GROWTH = 300;
  private static final int CORES_EACH = 4;
  private static final List<Integer> WORKERS = List.of(5, 50, 500);

  String table() {
    var grid =
        new Grid(
            "A MODEL of %d times the rows, on machines of %d cores: seconds"
                .formatted(GROWTH, CORES_EACH));
    double sealing = GROWTH * (first.serverSeconds() - later.serverSeconds()) / CORES_EACH;
    for (int workers : WORKERS) {
      String column = workers + " workers";
      int tasks = Math.min(workers * CORES_EACH, mostPartitions());
      double sorting = GROWTH * later.workerSeconds() * sortingGrowth(tasks) / tasks;
      double scheduling =
          stages * stageSeconds + later.serverSeconds() * tasks / LocalCluster.WORKERS / CORES_EACH;
      grid.put("The workers sort and shuffle", column, sorting);
      grid.put("The server schedules", column, scheduling);
      grid.put("Total", column, sorting + scheduling);
      grid.put("After a write, the server also seals and sends", column, sealing);
    }
    return grid.plain();
  }

  /** Column sort's bound, as a power of two. */
  private int mostPartitions() {
    return Integer.highestOneBit((int) Math.cbrt((double) GROWTH * rows / 2));
  }

  /** A partition's sort takes the square of its logarithm for each row. */
  private double sortingGrowth(int tasks) {
    double here = Math.log((double) rows / LocalCluster.WORKERS);
    return Math.max(1, Math.pow(Math.log((double) GROWTH * rows / tasks) / here, 2));
  }
}
