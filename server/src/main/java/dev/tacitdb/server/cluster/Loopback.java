package dev.tacitdb.server.cluster;

import java.io.Closeable;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/**
 * A small cluster on this machine, to try distributed queries on. Closing it ends its processes.
 */
public interface Loopback extends Closeable {
  /**
   * Its size and place.
   *
   * @param port 0 takes any free one
   * @param folder for its logs and files
   */
  record Options(int workers, int coresEach, int port, Path folder) {}

  /** For {@code serve --spark}. */
  String url();

  /** Completes if the master ends. */
  CompletableFuture<?> ended();
}
