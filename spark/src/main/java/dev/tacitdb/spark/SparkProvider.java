package dev.tacitdb.spark;

import dev.tacitdb.enclave.Engine;
import dev.tacitdb.server.Trace;
import dev.tacitdb.server.cluster.Cluster;
import dev.tacitdb.server.cluster.Loopback;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;

/** What the {@code tacit} command finds, if this module is on its class path. */
public final class SparkProvider implements Cluster.Provider {
  @Override
  public Cluster connect(Cluster.Options options, Engine.Options engine, Optional<Trace> trace)
      throws IOException {
    try {
      return new SparkCluster(options, engine, trace);
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  @Override
  public Loopback start(Loopback.Options options) throws IOException {
    try {
      return new Standalone(options);
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private static IOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("Interrupted while waiting for Spark");
  }
}
