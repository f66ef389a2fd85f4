package dev.tacitdb.spark;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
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
  private final Map<Long, Slices> cachedScans;
  private final Map<Integer, Shared> whole = new HashMap<>();
  private final Map<Integer, Slices> sliced = new HashMap<>();

  /** Each by the partitions that read it. */
  private final Map<Integer, JavaRDD<Block>> stages = new HashMap<>();

  private final List<Runnable> cleanUp = new ArrayList<>();

  /** The cached scans are those of all jobs, by the engine's numbers. */
  Stages(JavaSparkContext spark, long job, Map<Long, Slices> cachedScans) {
    this.spark = spark;
    this.job = job;
    this.cachedScans = cachedScans;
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
      if (flow == Flow.WHOLE) {
        cleanUp.add(() -> broadcast.destroy(true));
        whole.put(block.node(), new Shared.Fetched(broadcast));
      } else {
        sliced.computeIfAbsent(block.node(), node -> new Slices(spark)).put(block.to(), broadcast);
      }
    }
  }

  /** The node's slices outlive this job, or else an earlier job has left them. */
  synchronized void cache(int node, long scan) {
    Slices fresh = sliced.remove(node);
    if (fresh != null) {
      cachedScans.put(scan, fresh);
    }
    stages.put(node, requireNonNull(cachedScans.get(scan)).blocks());
  }

  /** It goes with this job's own blocks. */
  synchronized void evict(long scan) {
    cleanUp.add(requireNonNull(cachedScans.remove(scan))::release);
  }

  synchronized void addStage(
      int stage, Flow flow, int partitions, int receivers, List<Integer> sources, Content script) {
    sliced.forEach((node, slices) -> stages.put(node, slices.blocks()));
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
    sliced.values().forEach(Slices::release);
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
