package dev.tacitdb.server;

import dev.tacitdb.enclave.Engine;
import dev.tacitdb.server.monitor.SparseLog;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Tells the engine, which has no clock, how time passes, and what clients have canceled. Its
 * answers are the server's pulse.
 */
final class Ticker implements AutoCloseable {
  private static final int PERIOD_MILLIS = 20;
  private static final long STUCK_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(work -> Server.newThread("tacit-ticker", work));
  private final SparseLog log = new SparseLog();
  private volatile long answeredNanos = System.nanoTime();
  private final Engine engine;
  private volatile boolean databaseIsOpen;

  /** A pause of the whole process counts as one period, so that it times nobody out. */
  @SuppressWarnings("FutureReturnValueIgnored") // It runs until the timer stops.
  Ticker(Engine engine, Duration stallTimeout, Iterable<Session> sessions) {
    this.engine = engine;
    timer.scheduleWithFixedDelay(
        () -> {
          // A throw would end the ticks for good, and a full heap can cause one.
          try {
            databaseIsOpen = engine.tick(PERIOD_MILLIS, stallTimeout.toMillis());
            answeredNanos = System.nanoTime();
            sessions.forEach(Session::passOnCancel);
          } catch (RuntimeException | Error e) {
            log.error("A tick failed", e);
          }
        },
        PERIOD_MILLIS,
        PERIOD_MILLIS,
        TimeUnit.MILLISECONDS);
  }

  boolean isStuck() {
    return System.nanoTime() - answeredNanos > STUCK_NANOS;
  }

  /** It may have opened since the last tick, so the engine is asked, though not waited for long. */
  boolean databaseIsOpen() {
    try {
      return databaseIsOpen
          || CompletableFuture.supplyAsync(() -> engine.tick(0, 0), timer)
              .completeOnTimeout(false, 1, TimeUnit.SECONDS)
              .join();
    } catch (CompletionException | RejectedExecutionException failedOrStopped) {
      return false;
    }
  }

  @Override
  public void close() {
    timer.shutdown();
  }
}
