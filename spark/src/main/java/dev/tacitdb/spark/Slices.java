package dev.tacitdb.spark;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * The server's blocks for the partitions of one node. Each is fetched by the task that needs it.
 */
final class Slices {
  private final JavaSparkContext spark;
  private final SortedMap<Integer, Broadcast<Block>> byPartition = new TreeMap<>();
  private @Nullable JavaRDD<Block> blocks;

  Slices(JavaSparkContext spark) {
    this.spark = spark;
  }

  synchronized void put(int partition, Broadcast<Block> block) {
    byPartition.put(partition, block);
  }

  /** Once all are in. Cached, so that Spark runs a later task where its slice already is. */
  synchronized JavaRDD<Block> blocks() {
    if (blocks == null) {
      List<Broadcast<Block>> each = List.copyOf(byPartition.values());
      blocks = spark.parallelize(each, each.size()).map(Broadcast::value).cache();
    }
    return blocks;
  }

  synchronized void release() {
    if (blocks != null) {
      blocks.unpersist(true);
    }
    byPartition.values().forEach(block -> block.destroy(true));
  }
}
