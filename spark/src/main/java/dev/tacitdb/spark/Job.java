package dev.tacitdb.spark;

import static java.util.Objects.requireNonNull;

import dev.tacitdb.server.Trace;
import dev.tacitdb.spark.Note.Verb;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.TaskSchedulerImpl;

/** One statement's work on the cluster, as the server's engine describes it note by note. */
final class Job {
  /** A file's number begins with its job's. */
  private static final int FILE_BITS = 32;

  private static final long DRAIN_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static final long DRAIN_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final long number;
  private final JavaSparkContext spark;
  private final Map<Long, Content> files;
  private final Executor threads;
  private final Stages stages;
  private final Mailbox mailbox = new Mailbox();
  private final Set<Call.Traced> traces =
      new ConcurrentSkipListSet<>(
          Comparator.comparingInt(Call.Traced::stage).thenComparingInt(Call.Traced::partition));
  private final AtomicInteger collecting = new AtomicInteger();
  private long lastFedNanos = System.nanoTime();
  private boolean ended;

  /** The files are the server's engine's blocks. All jobs share them, and the cached scans. */
  Job(
      long number,
      JavaSparkContext spark,
      Map<Long, Content> files,
      Map<Long, Slices> cachedScans,
      Executor threads) {
    this.number = number;
    this.spark = spark;
    this.files = files;
    this.threads = threads;
    stages = new Stages(spark, number, cachedScans);
  }

  Mailbox mailbox() {
    return mailbox;
  }

  void addSource(Note note) {
    Content content = requireNonNull(files.remove(note.numbers().get(4)));
    stages.addSource(
        Flow.numbered(note.intAt(2)), new Block(note.intAt(1), 0, note.intAt(3), content));
  }

  void cache(Note note) {
    stages.cache(note.intAt(1), note.numbers().get(2));
  }

  void addStage(Note note) {
    List<Integer> sources =
        IntStream.range(5, note.numbers().size()).mapToObj(note::intAt).toList();
    stages.addStage(
        note.intAt(1),
        Flow.numbered(note.intAt(2)),
        note.intAt(3),
        note.intAt(4),
        sources,
        Content.of(note.bytes()));
  }

  /** The outcome comes through the mailbox. */
  void collect(Note note) {
    int[] partitions = IntStream.range(note.intAt(2), note.intAt(2) + note.intAt(3)).toArray();
    lastFedNanos = System.nanoTime();
    collecting.incrementAndGet();
    threads.execute(
        () -> {
          try {
            spark.setJobGroup(group(), "Stage " + note.intAt(1));
            deliver(stages.get(note.intAt(1)).collectPartitions(partitions), note.numbers().get(4));
          } catch (Exception | OutOfMemoryError | StackOverflowError e) {
            mailbox.post(Note.of(JobFailure.behind(e)));
          } finally {
            collecting.decrementAndGet();
          }
        });
  }

  /** For how long it has waited with no executor. */
  Duration starved(boolean hasNone) {
    long now = System.nanoTime();
    lastFedNanos = hasNone ? lastFedNanos : now;
    return Duration.ofNanos(now - lastFedNanos);
  }

  /** Of several attempts at a task, the first to end counts. */
  void keepTrace(Call.Traced task) {
    traces.add(task);
  }

  /** In an order that does not depend on where or when the tasks ran. */
  void writeTraces(Trace trace) {
    for (Call.Traced task : traces) {
      String place = "task stage=" + task.stage() + " partition=" + task.partition() + ": ";
      task.lines().forEach(line -> trace.record(place + line));
    }
  }

  /** Stops any tasks that are still running, and frees the blocks and the evicted scans. */
  synchronized void end(Note note) {
    note.numbers().stream().skip(1).forEach(stages::evict);
    ended = true;
    mailbox.close();
    files.keySet().removeIf(file -> file >>> FILE_BITS == number);
    threads.execute(this::cleanUp);
  }

  /**
   * A task that is still running would write files after they had been removed, or wait two minutes
   * for a shuffle that Spark has forgotten.
   */
  private void cleanUp() {
    try {
      spark.sc().cancelJobGroupAndFutureJobs(group());
      for (long start = System.nanoTime(); isBusy() && System.nanoTime() - start < DRAIN_NANOS; ) {
        LockSupport.parkNanos(DRAIN_POLL_NANOS);
      }
      stages.release();
    } catch (Exception e) {
      // A context that stops removes everything itself.
      if (!spark.sc().isStopped()) {
        throw new IllegalStateException("A job's blocks could not be removed", e);
      }
    }
  }

  /** Spark's status tracker lags behind its scheduler, which is therefore asked itself. */
  private boolean isBusy() {
    return collecting.get() > 0
        || ((TaskSchedulerImpl) spark.sc().taskScheduler())
            .taskIdToTaskSetManager().values().stream()
                .map(running -> running.taskSet().properties())
                .anyMatch(task -> group().equals(task.get("spark.jobGroup.id")));
  }

  private synchronized void deliver(List<Block>[] partitions, long firstFile) {
    if (ended) {
      return;
    }
    List<Long> sizes = new ArrayList<>();
    for (List<Block> partition : partitions) {
      for (Block block : partition) {
        files.put(firstFile + sizes.size(), block.content());
        sizes.add(block.content().size());
      }
    }
    mailbox.post(new Note(Verb.DONE, sizes, new byte[0]));
  }

  private String group() {
    return "tacit-job-" + number;
  }
}
