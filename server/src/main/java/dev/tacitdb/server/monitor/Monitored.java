package dev.tacitdb.server.monitor;

import dev.tacitdb.protocol.frame.ServerStatus;
import java.io.IOException;

/** A server that is listening, as its operator sees it. Safe from any thread. */
public interface Monitored {
  ServerStatus.State state() throws IOException;

  ServerStatus.Details details() throws IOException;

  Activity activity();
}
