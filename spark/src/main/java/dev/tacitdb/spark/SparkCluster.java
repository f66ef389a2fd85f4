package dev.tacitdb.spark;

import dev.tacitdb.enclave.Engine;
import dev.tacitdb.server.Trace;
import dev.tacitdb.server.cluster.Cluster;
import dev.tacitdb.server.files.FileStore;
import dev.tacitdb.spark.Note.Verb;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.spark.api.java.JavaSparkContext;

/** A server's Spark application, for as long as the server runs. */
final class SparkCluster implements Cluster {
  /** How long the server, and then any job, waits for a cluster that has no executors. */
  private static final Duration FIRST_EXECUTOR = Duration.ofSeconds(30);

  private static final Duration NEXT_EXECUTOR = Duration.ofSeconds(2);
  private static final Duration LAST_CLEAN_UP = Duration.ofSeconds(5);

  private final Options options;
  private final Optional<Trace> trace;
  private final JavaSparkContext spark;
  private final Map<Long, Job> jobs = new ConcurrentHashMap<>();
  private final Map<Long, Content> blocks = new ConcurrentHashMap<>();
  private final Map<Long, Slices> cachedScans = new ConcurrentHashMap<>();
  private final ExecutorCores executors = new ExecutorCores();
  private final ExecutorService threads = Executors.newCachedThreadPool();

  SparkCluster(Options options, Engine.Options engine, Optional<Trace> trace)
      throws IOException, InterruptedException {
    this.options = options;
    this.trace = trace;
    TacitPlugin.answerWith(
        new Reception(WorkerSettings.of(engine, trace.isPresent()), jobs, executors));
    spark = Contexts.open(options);
    executors.awaitSettled(FIRST_EXECUTOR, spark.isLocal() ? Duration.ZERO : NEXT_EXECUTOR);
  }

  @Override
  public int cores() {
    return spark.sc().isStopped() ? 0 : executors.total();
  }

  @Override
  public long partitionBytes() {
    return options.partitionBytes();
  }

  @Override
  public FileStore withBlocks(FileStore files) {
    return new BlockFiles(files, () -> blocks);
  }

  @Override
  public byte[] ask(byte[] flat) {
    try {
      return answer(Note.parse(flat)).flatten();
    } catch (Exception | OutOfMemoryError e) {
      return Note.of(JobFailure.behind(e)).flatten();
    }
  }

  /** Spark would log errors if it stopped while a job's blocks were being removed. */
  @Override
  public void close() {
    threads.shutdown();
    try {
      threads.awaitTermination(LAST_CLEAN_UP.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    spark.close();
  }

  private Note answer(Note note) throws InterruptedException {
    long number = note.numbers().get(0);
    Job job =
        jobs.computeIfAbsent(number, key -> new Job(key, spark, blocks, cachedScans, threads));
    // Waits and handshakes depend on timing, and on no secret.
    if (note.verb() != Verb.WAIT && note.verb() != Verb.ANSWER) {
      trace.ifPresent(lines -> lines.record(describe(note)));
    }
    if (note.verb() != Verb.END && spark.sc().isStopped()) {
      throw new JobFailure(
          "Spark has ended this server's application at %s. Restart the server, or use distribute=never"
              .formatted(options.master()));
    }
    switch (note.verb()) {
      case SOURCE -> job.addSource(note);
      case CACHE -> {
        job.cache(note);
        return Note.of(Verb.DONE, options.cacheBytes());
      }
      case STAGE -> job.addStage(note);
      case COLLECT -> job.collect(note);
      case WAIT -> {
        return news(job);
      }
      case ANSWER -> job.mailbox().answer(note.numbers().get(1), note.bytes());
      case END -> {
        jobs.remove(number);
        job.end(note);
        trace.ifPresent(job::writeTraces);
      }
      default -> throw new JobFailure(note.verb() + " is no note for a cluster");
    }
    return Note.DONE;
  }

  /** Spark itself would wait for ever for an executor. */
  private Note news(Job job) throws InterruptedException {
    Optional<Note> news = job.mailbox().poll();
    if (news.isEmpty() && job.starved(executors.total() == 0).compareTo(FIRST_EXECUTOR) > 0) {
      throw new JobFailure(
          "It has had no executor for %d seconds. Check the master and the workers at %s, or use distribute=never"
              .formatted(FIRST_EXECUTOR.toSeconds(), options.master()));
    }
    return news.orElse(Note.of(Verb.PENDING));
  }

  private static String describe(Note note) {
    return "cluster %s %s bytes=%d"
        .formatted(
            note.verb().name().toLowerCase(Locale.ROOT), note.numbers(), note.bytes().length);
  }
}
