package dev.tacitdb.server;

import dev.tacitdb.protocol.frame.Frame;
import java.io.IOException;

/** The far end of a {@link Session}. */
public interface Client {
  /** Blocks while the client is slow to read. The payload may be reused afterwards. */
  void send(Frame frame) throws IOException;

  /** Ends the connection, after what has been sent. */
  void hangUp();
}
