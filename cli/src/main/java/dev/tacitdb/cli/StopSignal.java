package dev.tacitdb.cli;

import java.util.concurrent.CompletableFuture;

/** Holds back the JVM's exit on SIGTERM or SIGINT until this is closed. */
final class StopSignal implements AutoCloseable {
  private final CompletableFuture<Void> signalled = new CompletableFuture<>();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();

  StopSignal() {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  signalled.complete(null);
                  stopped.join();
                }));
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
    stopped.complete(null);
  }
}
