package dev.tacitdb.spark;

import java.io.Serializable;
import org.apache.spark.broadcast.Broadcast;

/** A block of the server's that every task of a stage reads. */
sealed interface Shared extends Serializable {
  /** A broadcast of its own would cost a smaller block three calls to the server. */
  long MAX_ENCLOSED_BYTES = 16 << 10;

  Block block();

  /** It travels with the stage. */
  record Enclosed(Block block) implements Shared {}

  record Fetched(Broadcast<Block> broadcast) implements Shared {
    @Override
    public Block block() {
      return broadcast.value();
    }
  }
}
