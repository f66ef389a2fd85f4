package dev.tacitdb.enclave;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * The engine on the native back end: a plain library in this process. It protects files and the
 * wire, and nothing from whoever controls the machine.
 *
 * <p>It has no threads of its own. It works on those that call {@link #receive} and {@link
 * #lendThread}. Once it is closed, every method returns at once.
 */
public final class Engine implements AutoCloseable {
  /**
   * How the engine runs.
   *
   * @param memoryBytes the budget for rows. The rest are sealed and left with the host
   */
  public record Options(long memoryBytes, Isa isa) {}

  /** The instruction set of the kernels. After BEST, in the order of {@code kernels/isa.h}. */
  public enum Isa {
    BEST,
    PORTABLE,
    AVX2,
    AVX512
  }

  private final long handle;
  private int threadsInside;
  private boolean closed;

  private Engine(long handle) {
    this.handle = handle;
  }

  /**
   * Loads the native library from this class's jar, and starts an engine. The database stays locked
   * until a client brings its key.
   *
   * @throws IOException also if the processor lacks the instruction set, or the budget is too small
   */
  @SuppressWarnings("EnumOrdinal") // Isa mirrors the C++ enum, in order.
  public static Engine start(Host host, Options options) throws IOException {
    NativeEngine.load();
    int isa = options.isa().ordinal() - Isa.PORTABLE.ordinal();
    return new Engine(NativeEngine.start(new HostCalls(host), options.memoryBytes(), isa));
  }

  /** Blocks, running parallel work, until {@link #close}. */
  public void lendThread() {
    inside(() -> NativeEngine.lendThread(handle));
  }

  /** Awaits a TLS handshake. No open session may have the same number. */
  public void openSession(long session) {
    inside(() -> NativeEngine.openSession(handle, session));
  }

  /**
   * Consumes the buffer's remaining bytes and runs any requests that they complete, replying
   * through {@link Host#send}. One thread at a time may call this for each session.
   *
   * @return false if the host should hang up and close the session
   */
  public boolean receive(long session, ByteBuffer directRecords) {
    if (!directRecords.isDirect()) {
      throw new IllegalArgumentException("The engine reads direct buffers only");
    }
    int from = directRecords.position();
    int bytes = directRecords.remaining();
    directRecords.position(directRecords.limit());
    if (!enter()) {
      return false;
    }
    try {
      return NativeEngine.receive(handle, session, directRecords, from, bytes);
    } finally {
      leave();
    }
  }

  /** From any thread: the session's running statement or lock wait fails with SQLSTATE 57014. */
  public void cancel(long session) {
    inside(() -> NativeEngine.cancel(handle, session));
  }

  /** Rolls back the session's transaction. Not to be called during its {@link #receive}. */
  public void closeSession(long session) {
    inside(() -> NativeEngine.closeSession(handle, session));
  }

  /** Cancels all statements, waits for the threads that are inside, and frees the engine. */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    NativeEngine.stop(handle);
    boolean interrupted = false;
    while (threadsInside > 0) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    NativeEngine.destroy(handle);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void inside(Runnable call) {
    if (enter()) {
      try {
        call.run();
      } finally {
        leave();
      }
    }
  }

  private synchronized boolean enter() {
    if (!closed) {
      threadsInside++;
    }
    return !closed;
  }

  private synchronized void leave() {
    threadsInside--;
    notifyAll();
  }
}
