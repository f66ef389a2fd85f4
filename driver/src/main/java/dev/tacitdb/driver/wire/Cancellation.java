package dev.tacitdb.driver.wire;

import dev.tacitdb.protocol.SqlState;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The means to stop one execution of a statement, from any thread. Each execution has its own, so a
 * cancel that comes late cannot reach the next.
 */
public final class Cancellation {
  private volatile @Nullable Cause cause;
  private @Nullable Runnable interrupt;

  private enum Cause {
    REQUEST,
    TIMEOUT
  }

  /** A timeout, until it is closed. */
  public interface Alarm extends AutoCloseable {
    @Override
    void close();
  }

  /** Its thread ends when it is idle, so that a tool can unload the driver. */
  private static final class Clock {
    static final ScheduledThreadPoolExecutor TIMER = start();

    private static ScheduledThreadPoolExecutor start() {
      var timer = new ScheduledThreadPoolExecutor(1, Clock::daemon);
      timer.setRemoveOnCancelPolicy(true);
      timer.setKeepAliveTime(10, TimeUnit.SECONDS);
      timer.allowCoreThreadTimeOut(true);
      return timer;
    }

    private static Thread daemon(Runnable work) {
      var thread = new Thread(work, "tacit-timeouts");
      thread.setDaemon(true);
      return thread;
    }
  }

  public void cancel() {
    stop(Cause.REQUEST);
  }

  /** A timeout of zero is none. */
  public Alarm timeOutAfter(long millis) {
    if (millis == 0) {
      return () -> {};
    }
    Future<?> due = Clock.TIMER.schedule(() -> stop(Cause.TIMEOUT), millis, TimeUnit.MILLISECONDS);
    return () -> due.cancel(false);
  }

  void check() throws SQLException {
    if (cause == Cause.TIMEOUT) {
      throw new SQLTimeoutException(
          "The statement was canceled, because its timeout passed", SqlState.QUERY_CANCELED.code());
    }
    if (cause == Cause.REQUEST) {
      throw SqlState.QUERY_CANCELED.exception("The statement was canceled, as was asked");
    }
  }

  /** Says what stops the engine. Once this returns, the last one is not running and never will. */
  synchronized void interruptWith(@Nullable Runnable action) {
    interrupt = action;
    if (cause != null && action != null) {
      action.run();
    }
  }

  private synchronized void stop(Cause first) {
    if (cause == null) {
      cause = first;
      interruptWith(interrupt);
    }
  }
}
