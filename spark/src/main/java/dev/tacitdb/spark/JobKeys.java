package dev.tacitdb.spark;

import dev.tacitdb.spark.Note.Verb;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.apache.spark.api.plugin.PluginContext;
import org.jspecify.annotations.Nullable;

/**
 * Relays the handshake in which a worker's engine gets a job's key, and has the engine forget the
 * key once the job has ended. That also stops the job's tasks, which Spark cannot interrupt.
 */
final class JobKeys implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(JobKeys.class.getName());
  private static final long SWEEP_MILLIS = 250;

  /** A quote takes long to make, and its collateral lasts for weeks. */
  private static final long INTRODUCTION_NANOS = TimeUnit.HOURS.toNanos(1);

  /** The worker's engine. A failure is thrown. */
  @FunctionalInterface
  interface Asker {
    Note ask(Note note);
  }

  private final PluginContext server;
  private final Asker engine;
  private final Set<Long> held = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService sweeper = Executors.newSingleThreadScheduledExecutor();
  private @Nullable Note introduction;
  private long introducedNanos;

  @SuppressWarnings("FutureReturnValueIgnored") // A sweep reports its own failure.
  JobKeys(PluginContext server, Asker engine) {
    this.server = server;
    this.engine = engine;
    sweeper.scheduleWithFixedDelay(this::sweep, SWEEP_MILLIS, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
  }

  synchronized void obtain(long job) throws Exception {
    if (held.contains(job)) {
      return;
    }
    long caller = ThreadLocalRandom.current().nextLong();
    try {
      Note said = Note.of(Verb.PENDING).with(introduction().flatten());
      while (said.verb() == Verb.PENDING) {
        var records = (byte[]) server.ask(new Call.Knock(job, caller, said.bytes()));
        if (records.length == 0) {
          throw new JobFailure("The server's engine gave a worker no key");
        }
        said = engine.ask(Note.of(Verb.HANDSHAKE, job).with(records));
      }
      held.add(job);
    } catch (Exception e) {
      engine.ask(Note.of(Verb.FORGET, job));
      throw e;
    }
  }

  @Override
  public void close() {
    sweeper.shutdownNow();
  }

  private Note introduction() {
    if (introduction == null || System.nanoTime() - introducedNanos > INTRODUCTION_NANOS) {
      introduction = engine.ask(Note.of(Verb.INTRODUCE));
      introducedNanos = System.nanoTime();
    }
    return introduction;
  }

  private void sweep() {
    if (held.isEmpty()) {
      return;
    }
    try {
      for (Object job : (Set<?>) server.ask(new Call.Ended(new HashSet<>(held)))) {
        engine.ask(Note.of(Verb.FORGET, (Long) job));
        held.remove(job);
      }
    } catch (Exception e) {
      LOG.log(System.Logger.Level.DEBUG, "The server did not say which jobs have ended", e);
    }
  }
}
