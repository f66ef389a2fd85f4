package dev.tacitdb.planner.optimize.cost;

/**
 * The ORAM accesses that reading some neighbouring rows of an index takes, and the words that they
 * pass over. It follows the engine's {@code TreeShape}.
 */
record TreeReads(double accesses, double words) {
  private static final int NODE_WORDS = 157;
  private static final int LINK_WORDS = 3;
  private static final int NODES_IN_ROOT = 192;
  private static final int MOST_ROOT_WORDS = 1 << 16;
  private static final int LEAST_ROOT_LINKS = 144;
  private static final int MOST_LINKS = 15;
  private static final int STASH_BLOCKS = 56;
  private static final int BUCKET_BLOCKS = 3;
  private static final int BLOCKS_PER_LEAF = 4;
  private static final int LINE_WORDS = 16;

  static TreeReads of(double tableSlots, double rows, int keyPlanes, int rowPlanes) {
    double nodes = tableSlots + Math.max(64, Math.floor(tableSlots / 4));
    double leastRows = 1;
    double accesses = 0;
    double words = 0;
    int entryWords = Math.max(1, rowPlanes);
    int fanout = fanout(entryWords);
    do {
      int leastEntries = (fanout + 1) / 2;
      nodes = Math.ceil(nodes / leastEntries);
      leastRows *= leastEntries;
      double read = Math.min(nodes, 1 + Math.ceil(Math.max(0, rows - 1) / leastRows));
      accesses += read;
      words += read * pathWords(nodes, fanout, entryWords);
      entryWords = keyPlanes + LINK_WORDS;
      fanout = Math.min(fanout(entryWords), MOST_LINKS);
    } while (nodes > rootLinks(entryWords) && Double.isFinite(nodes));
    return new TreeReads(accesses, words);
  }

  private static int rootLinks(int linkWords) {
    return Math.min(
        NODES_IN_ROOT * fanout(linkWords), Math.max(MOST_ROOT_WORDS / linkWords, LEAST_ROOT_LINKS));
  }

  private static int fanout(int entryWords) {
    return Math.max(3, (NODE_WORDS / entryWords - 1) | 1);
  }

  private static double pathWords(double nodes, int fanout, int entryWords) {
    double lines = Math.ceil((3.0 + (double) fanout * entryWords) / LINE_WORDS);
    double buckets = Math.ceil(Work.log2(nodes / BLOCKS_PER_LEAF)) + 1;
    return (STASH_BLOCKS + buckets * BUCKET_BLOCKS) * lines * LINE_WORDS;
  }
}
