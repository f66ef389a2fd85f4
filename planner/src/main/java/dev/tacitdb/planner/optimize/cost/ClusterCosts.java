package dev.tacitdb.planner.optimize.cost;

/**
 * What a cluster adds to the operators' own time, in nanoseconds. That time, with the extra sorts,
 * is shared among the cores, and the sum is compared with the cost in one engine. All constants but
 * the link's are rounded from the cluster benchmark.
 */
public final class ClusterCosts {
  private static final double STAGE_NANOS = 40e6;
  private static final double TASK_NANOS = 10e6;
  private static final double SERVER_NANOS_PER_BYTE = 4;
  private static final double SHUFFLE_NANOS_PER_BYTE = 8;

  /** Ten gigabits a second, which is assumed. */
  private static final double LINK_NANOS_PER_BYTE = 0.8;

  private ClusterCosts() {}

  /** Of starting a stage's tasks, and hearing from them. */
  public static double stage(int partitions, int cores) {
    return STAGE_NANOS + TASK_NANOS * Math.ceil((double) partitions / cores);
  }

  /** Of rows that the server seals for the workers, or takes from them. */
  public static double throughServer(double bytes, int threads) {
    return Math.max(LINK_NANOS_PER_BYTE, SERVER_NANOS_PER_BYTE / threads) * bytes;
  }

  /** Of rows that reach a worker, from the server or from another. */
  public static double shuffle(double bytes, int cores) {
    return SHUFFLE_NANOS_PER_BYTE * bytes / cores;
  }
}
