package dev.tacitdb.server;

import dev.tacitdb.enclave.Engine;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Tells the engine, which has no clock, how time passes, and what clients have canceled. */
final class Ticker implements AutoCloseable {
  private static final int PERIOD_MILLIS = 20;

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(work -> Server.newThread("tacit-ticker", work));

  /** A pause of the whole process counts as one period, so that it times nobody out. */
  @SuppressWarnings("FutureReturnValueIgnored") // It runs until the timer stops.
  Ticker(Engine engine, Duration stallTimeout, Iterable<Session> sessions) {
    timer.scheduleWithFixedDelay(
        () -> {
          engine.tick(PERIOD_MILLIS, stallTimeout.toMillis());
          sessions.forEach(Session::passOnCancel);
        },
        PERIOD_MILLIS,
        PERIOD_MILLIS,
        TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    timer.shutdown();
  }
}
