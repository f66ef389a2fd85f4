package dev.tacitdb.server.monitor;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Warns of one kind of trouble at most once a minute, so that a flood cannot fill the disk. */
public final class SparseLog {
  private static final System.Logger LOG = System.getLogger(SparseLog.class.getName());
  private static final long QUIET_NANOS = TimeUnit.MINUTES.toNanos(1);

  private @Nullable Long lastNanos;

  public void warn(String message) {
    if (isDue()) {
      LOG.log(System.Logger.Level.WARNING, message);
    }
  }

  /** For a failure that is nobody's but the server's, and needs its stack trace. */
  public void error(String message, Throwable cause) {
    if (isDue()) {
      LOG.log(System.Logger.Level.ERROR, message, cause);
    }
  }

  private synchronized boolean isDue() {
    long now = System.nanoTime();
    if (lastNanos != null && now - lastNanos < QUIET_NANOS) {
      return false;
    }
    lastNanos = now;
    return true;
  }
}
