package dev.tacitdb.server;

import dev.tacitdb.enclave.Host;
import dev.tacitdb.server.files.FileStore;
import java.util.Map;
import java.util.Optional;

/** The hosts that an engine may have. */
public final class Hosts {
  private Hosts() {}

  /** For a cluster's worker, which has files but no clients. */
  public static Host ofWorker(FileStore files, Optional<Trace> trace) {
    return traced(new ServerHost(files, Map.of(), Optional.empty()), trace);
  }

  static Host traced(Host host, Optional<Trace> trace) {
    return trace.isPresent() ? new TracingHost(host, trace.get()) : host;
  }
}
