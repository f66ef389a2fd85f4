package dev.tacitdb.server;

import dev.tacitdb.enclave.Engine;
import dev.tacitdb.server.monitor.SparseLog;
import java.time.Duration;
import java.util.concurrent.Executors;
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
  private volatile boolean databaseIsOpen;

  /** A pause of the whole process counts as one period, so that it times nobody out. */
  @SuppressWarnings("FutureReturnValueIgnored") // It runs until the timer stops.
  Ticker(Engine engine, Duration stallTimeout, Iterable<Session> sessions) {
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

  boolean databaseIsOpen() {
    return databaseIsOpen;
  }

  @Override
  public void close() {
    timer.shutdown();
  }
}
