package dev.tacitdb.spark;

import java.io.Serializable;
import java.util.Comparator;

/** A sealed block, and where it goes. An engine believes only the label inside. */
record Block(int node, int from, int to, Content content) implements Serializable {
  /** Spark fetches blocks in no fixed order, which would show in a trace. */
  static final Comparator<Block> IN_ORDER =
      Comparator.comparingInt(Block::node).thenComparingInt(Block::from);
}
