package dev.tacitdb.server.network;

import dev.tacitdb.protocol.frame.ServerStatus;
import dev.tacitdb.server.Server;
import dev.tacitdb.server.monitor.Activity;
import dev.tacitdb.server.monitor.Monitored;
import java.io.IOException;
import java.util.function.IntSupplier;

/** What the server knows of itself, with what only its port knows. */
record Vitals(Server server, IntSupplier connections, int maxConnections) implements Monitored {
  @Override
  public ServerStatus.State state() throws IOException {
    return server.state();
  }

  @Override
  public ServerStatus.Details details() throws IOException {
    return server.details(connections.getAsInt(), maxConnections);
  }

  @Override
  public Activity activity() {
    return server.activity();
  }
}
