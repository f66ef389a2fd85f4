package dev.tacitdb.server.embedded;

import dev.tacitdb.protocol.frame.Frame;
import dev.tacitdb.server.Client;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/** Frames on their way from a session to a driver in the same process. */
final class Mailbox implements Client {
  private static final int MAX_FRAMES = 16;

  private final Queue<Frame> frames = new ArrayDeque<>();
  private boolean hungUp;

  @Override
  public synchronized void send(Frame frame) throws IOException {
    while (!hungUp && frames.size() == MAX_FRAMES) {
      await(0);
    }
    if (hungUp) {
      throw new ClosedChannelException();
    }
    frames.add(frame.copy());
    notifyAll();
  }

  @Override
  public synchronized void hangUp() {
    hungUp = true;
    notifyAll();
  }

  /** Waits for ever if the timeout is 0. */
  synchronized Frame take(int timeoutMillis) throws IOException {
    long start = System.nanoTime();
    while (frames.isEmpty()) {
      long leftMillis = timeoutMillis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
      if (hungUp) {
        throw new EOFException("The server closed the connection");
      }
      if (timeoutMillis > 0 && leftMillis <= 0) {
        throw new SocketTimeoutException("Read timed out");
      }
      await(Math.max(leftMillis, 0));
    }
    notifyAll();
    return frames.remove();
  }

  @SuppressWarnings("WaitNotInLoop") // Both callers loop.
  private void await(long millis) throws InterruptedIOException {
    try {
      wait(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The thread was interrupted");
    }
  }
}
