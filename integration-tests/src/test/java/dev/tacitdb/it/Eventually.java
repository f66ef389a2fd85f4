package dev.tacitdb.it;

import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waits for what another process does in its own time. */
final class Eventually {
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(60);

  private Eventually() {}

  static void await(Callable<Boolean> condition) throws Exception {
    for (long start = System.nanoTime(); !condition.call(); Thread.sleep(20)) {
      if (System.nanoTime() - start > PATIENCE_NANOS) {
        throw new TimeoutException();
      }
    }
  }
}
