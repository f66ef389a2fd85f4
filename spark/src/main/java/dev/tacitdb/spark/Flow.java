package dev.tacitdb.spark;

/** How the blocks of a job's node reach the tasks that read them, as in {@code cluster/graph.h}. */
enum Flow {
  /** The server's one block goes to every task. */
  WHOLE,
  /** The server has a block for each task. */
  SLICED,
  /** A stage's blocks stay in their partitions. */
  KEPT,
  SHUFFLED,
  /** A stage's blocks go to the server. */
  COLLECTED;

  @SuppressWarnings("EnumOrdinal")
  static Flow numbered(int number) {
    return values()[number];
  }
}
