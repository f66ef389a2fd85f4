package dev.tacitdb.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * The engine, on any {@link Backend}.
 *
 * <p>It has no threads of its own. It works on those that call {@link #receive} and {@link
 * #lendThread}. Once it is closed, every method returns at once.
 */
public final class Engine implements AutoCloseable {
  /**
   * How the engine runs.
   *
   * @param memoryBytes the budget for rows. The rest are sealed and left with the host
   * @param setupTokenDigest the SHA-256 of a token without which nobody can create the database
   */
  public record Options(
      Backend backend, long memoryBytes, Isa isa, Optional<byte[]> setupTokenDigest) {}

  /** The instruction set of the kernels. After BEST, in the order of {@code kernels/isa.h}. */
  public enum Isa {
    BEST,
    PORTABLE,
    AVX2,
    AVX512
  }

  private final long handle;
  private final int places;
  private final Set<Long> sessions = new HashSet<>();
  private int lentThreads;
  private int workingThreads;
  private int threadsInside;
  private boolean closed;

  private Engine(long handle, int places) {
    this.handle = handle;
    this.places = places;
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
    var calls = new HostCalls(host);
    byte[] token = options.setupTokenDigest().orElse(new byte[0]);
    int places = options.backend().places();
    if (!(options.backend() instanceof Backend.Enclave enclave)) {
      return new Engine(NativeEngine.start(calls, options.memoryBytes(), isa, token), places);
    }
    Sdk.require();
    try (var folder = new PrivateFolder()) {
      Path image = folder.resolve("image");
      enclave.image().write(image);
      byte[] path = image.toString().getBytes(UTF_8);
      return new Engine(
          NativeEngine.startEnclave(
              calls, options.memoryBytes(), isa, token, path, enclave.onHardware()),
          places);
    }
  }

  /** Blocks, running parallel work, until {@link #close}. */
  public void lendThread() {
    takePlace(() -> lentThreads++);
    inside(() -> NativeEngine.lendThread(handle));
  }

  /**
   * Awaits a TLS handshake. No open session may have the same number.
   *
   * <p>It first waits for a place, which the session keeps until it is closed. So a session that
   * holds a lock can always get in to release it.
   */
  public void openSession(long session) {
    takePlace(() -> sessions.add(session));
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
    return holdsInside(() -> NativeEngine.receive(handle, session, directRecords, from, bytes));
  }

  /** From any thread: the session's running statement or lock wait fails with SQLSTATE 57014. */
  public void cancel(long session) {
    inside(() -> NativeEngine.cancel(handle, session));
  }

  /**
   * Lets time pass, for the sake of lock timeouts.
   *
   * @param stallMillis how long an idle transaction may keep others waiting; 0 is for ever
   * @return whether the database is open
   */
  public boolean tick(long elapsedMillis, long stallMillis) {
    return holdsInside(() -> NativeEngine.tick(handle, elapsedMillis, stallMillis));
  }

  /** Rolls back the session's transaction. Not to be called during its {@link #receive}. */
  public void closeSession(long session) {
    try {
      inside(() -> NativeEngine.closeSession(handle, session));
    } finally {
      freePlace(() -> sessions.remove(session));
    }
  }

  /**
   * Answers a note as a worker of a cluster, once it has a place. That may run a whole task.
   *
   * @return nothing if the engine is closed
   */
  public Optional<byte[]> work(byte[] note) {
    takePlace(() -> workingThreads++);
    boolean entered = enter();
    try {
      return entered ? Optional.of(NativeEngine.work(handle, note)) : Optional.empty();
    } finally {
      if (entered) {
        leave();
      }
      freePlace(() -> workingThreads--);
    }
  }

  /** Cancels all statements, waits for the threads that are inside, and frees the engine. */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    NativeEngine.stop(handle);
    notifyAll();
    await(() -> threadsInside == 0);
    NativeEngine.destroy(handle);
  }

  private synchronized void takePlace(Runnable take) {
    await(() -> closed || lentThreads + workingThreads + sessions.size() < places);
    take.run();
  }

  private synchronized void freePlace(Runnable free) {
    free.run();
    notifyAll();
  }

  private synchronized void await(BooleanSupplier condition) {
    boolean interrupted = false;
    while (!condition.getAsBoolean()) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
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

  private boolean holdsInside(BooleanSupplier call) {
    if (!enter()) {
      return false;
    }
    try {
      return call.getAsBoolean();
    } finally {
      leave();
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
    if (closed) {
      notifyAll();
    }
  }
}
