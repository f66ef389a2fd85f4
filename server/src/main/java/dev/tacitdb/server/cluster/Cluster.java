package dev.tacitdb.server.cluster;

import dev.tacitdb.enclave.Engine;
import dev.tacitdb.server.Trace;
import dev.tacitdb.server.files.FileStore;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/** Runs the stages of the engine's jobs. It is part of the untrusted host. Safe from any thread. */
public interface Cluster extends Closeable {
  /**
   * Where a cluster is, and how it is used.
   *
   * @param cacheBytes of the scans that it keeps between jobs
   * @param settings of the cluster's own, by their names there
   */
  record Options(
      String master, long partitionBytes, long cacheBytes, Map<String, String> settings) {}

  /** A service, so that a server has no need of it unless it has a cluster. */
  interface Provider {
    /** Each worker starts an engine with the same options as the server's. */
    Cluster connect(Options options, Engine.Options engine, Optional<Trace> trace)
        throws IOException;

    /** Starts a master and some workers on loopback. */
    Loopback start(Loopback.Options options) throws IOException;

    static Provider find() throws IOException {
      return ServiceLoader.load(Provider.class)
          .findFirst()
          .orElseThrow(
              () ->
                  new IOException(
                      "The jars of the spark module are not on the class path. ./tacit adds them"));
    }
  }

  /** Of the workers that it has now. */
  int cores();

  long partitionBytes();

  /** The store, with the blocks of the engine's jobs added. */
  FileStore withBlocks(FileStore files);

  /** Answers a note of the engine's. {@code cluster/note.h} has their forms. */
  byte[] ask(byte[] note);
}
