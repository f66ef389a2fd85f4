package dev.tacitdb.cli;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jline.utils.Signals;

/**
 * Takes the first signal that would end the JVM, so that a command can stop in its own time and
 * exit with 0. A second one has its usual effect.
 */
final class StopSignal implements AutoCloseable {
  private static final List<String> NAMES = List.of("TERM", "INT", "HUP");

  private final CompletableFuture<Void> signalled = new CompletableFuture<>();

  @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the old handlers.
  StopSignal() {
    for (String name : NAMES) {
      Object usual = Signals.register(name, this::close);
      signalled.thenRun(() -> Signals.unregister(name, usual));
    }
  }

  void await() {
    signalled.join();
  }

  /** False if the other comes first. */
  boolean awaitUnless(CompletableFuture<?> other) {
    CompletableFuture.anyOf(signalled, other).join();
    return signalled.isDone();
  }

  @Override
  public void close() {
    signalled.complete(null);
  }
}
