package dev.tacitdb.protocol.frame;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * One connection's wait for its peer. Waking a processor that has gone to sleep can take longer
 * than a keyed statement does, so while the peer keeps answering quickly, the thread polls before
 * it blocks. Only one thread of a process polls at a time, and it gives way to any that has work.
 */
public final class Polling {
  private static final long LIMIT_NANOS =
      Runtime.getRuntime().availableProcessors() < 2
          ? 0
          : TimeUnit.MICROSECONDS.toNanos(Integer.getInteger("tacit.pollMicros", 1000));

  /** Less than a commit takes. To poll through a run of those keeps the engine from a processor. */
  private static final long QUICK_NANOS = Math.min(LIMIT_NANOS, TimeUnit.MICROSECONDS.toNanos(150));

  private static final AtomicBoolean TAKEN = new AtomicBoolean();

  private boolean quick;
  private boolean sent;
  private long start;

  /** Says, without blocking, whether the wait is over. */
  @FunctionalInterface
  public interface Check<E extends Exception> {
    boolean isReady() throws E;
  }

  /** Notes that the peer has been sent something, which it must run to answer. */
  public void noteSent() {
    sent = true;
  }

  /** Says so once in the wait after {@link #noteSent}. */
  public boolean takeSent() {
    boolean was = sent;
    sent = false;
    return was;
  }

  /** Begins a wait. Unless this says that it is over, the caller goes on to block. */
  @SuppressWarnings("ThreadPriorityCheck") // The peer may be waiting for this very processor.
  public <E extends Exception> boolean poll(Check<E> check) throws E {
    start = System.nanoTime();
    if (!quick || !TAKEN.compareAndSet(false, true)) {
      return false;
    }
    try {
      if (sent) {
        Thread.yield();
      }
      while (!check.isReady()) {
        if (System.nanoTime() - start >= LIMIT_NANOS) {
          return false;
        }
        Thread.yield();
      }
      return true;
    } finally {
      TAKEN.set(false);
    }
  }

  /** Ends the wait, however it was spent. */
  public void end() {
    sent = false;
    quick = System.nanoTime() - start < QUICK_NANOS;
  }
}
