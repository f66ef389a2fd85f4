package dev.tacitdb.spark;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.spark.HashPartitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** A job's nodes as broadcasts and RDDs, which Spark then schedules, shuffles and recomputes. */
final class Stages {
  private final JavaSparkContext spark;
  private final long job;
  private final Map<Integer, Shared> whole = new HashMap<>();
  private final Map<Integer, SortedMap<Integer, Broadcast<Block>>> sliced = new HashMap<>();

  /** Each by the partitions that read it. */
  private final Map<Integer, JavaRDD<Block>> stages = new HashMap<>();

  private final List<Runnable> cleanUp = new ArrayList<>();

  Stages(JavaSparkContext spark, long job) {
    this.spark = spark;
    this.job = job;
  }

  void addSource(Flow flow, Block block) {
    if (flow == Flow.WHOLE && block.content().size() <= Shared.MAX_ENCLOSED_BYTES) {
      synchronized (this) {
        whole.put(block.node(), new Shared.Enclosed(block));
      }
      return;
    }
    Broadcast<Block> broadcast = spark.broadcast(block);
    synchronized (this) {
      cleanUp.add(() -> broadcast.destroy(true));
      if (flow == Flow.WHOLE) {
        whole.put(block.node(), new Shared.Fetched(broadcast));
      } else {
        sliced.computeIfAbsent(block.node(), node -> new TreeMap<>()).put(block.to(), broadcast);
      }
    }
  }

  synchronized void addStage(
      int stage, Flow flow, int partitions, int receivers, List<Integer> sources, Content script) {
    sources.stream()
        .filter(sliced::containsKey)
        .forEach(source -> stages.computeIfAbsent(source, this::slices));
    JavaRDD<Block> inputs =
        sources.stream()
            .filter(stages::containsKey)
            .map(stages::get)
            .reduce((first, second) -> first.zipPartitions(second, Stages::both))
            .orElseGet(() -> spark.parallelize(List.of(), partitions));
    List<Shared> shared = sources.stream().filter(whole::containsKey).map(whole::get).toList();
    JavaRDD<Block> outputs = inputs.mapPartitions(new StageTask(job, stage, script, shared));
    if (flow == Flow.KEPT) {
      outputs.persist(StorageLevel.MEMORY_AND_DISK());
      cleanUp.add(() -> outputs.unpersist(true));
    }
    stages.put(stage, flow == Flow.SHUFFLED ? shuffled(outputs, receivers) : outputs);
  }

  synchronized JavaRDD<Block> get(int stage) {
    return requireNonNull(stages.get(stage));
  }

  /** Returns once the blocks are gone. Spark would keep them until its next garbage collection. */
  synchronized void release() {
    cleanUp.forEach(Runnable::run);
  }

  /** Cached, so that Spark runs a later stage's task where its slice already is. */
  private JavaRDD<Block> slices(int node) {
    List<Broadcast<Block>> each = List.copyOf(requireNonNull(sliced.get(node)).values());
    JavaRDD<Block> blocks = spark.parallelize(each, each.size()).map(Broadcast::value).cache();
    cleanUp.add(() -> blocks.unpersist(true));
    return blocks;
  }

  private JavaRDD<Block> shuffled(JavaRDD<Block> outputs, int receivers) {
    JavaPairRDD<Integer, Block> received =
        outputs
            .mapToPair(block -> new Tuple2<>(block.to(), block))
            .partitionBy(new HashPartitioner(receivers));
    int shuffle = ((ShuffleDependency<?, ?, ?>) received.rdd().dependencies().head()).shuffleId();
    cleanUp.add(() -> spark.sc().shuffleDriverComponents().removeShuffle(shuffle, true));
    return received.values();
  }

  private static Iterator<Block> both(Iterator<Block> first, Iterator<Block> second) {
    List<Block> all = new ArrayList<>();
    first.forEachRemaining(all::add);
    second.forEachRemaining(all::add);
    return all.iterator();
  }
}
