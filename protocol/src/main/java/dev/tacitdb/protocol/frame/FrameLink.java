package dev.tacitdb.protocol.frame;

import java.io.Closeable;
import java.io.IOException;

/**
 * The driver's end of one connection to a server. One thread may send while another receives, and
 * any may close it.
 */
public interface FrameLink extends Closeable {
  /** Blocks while the server is behind. The payload may be reused afterwards. */
  void send(Frame frame) throws IOException;

  /** Blocks for the next frame, and throws if the connection ends or the timeout passes first. */
  Frame receive() throws IOException;

  /** How long {@link #receive} waits; 0 is for ever. */
  void setTimeoutMillis(int timeoutMillis) throws IOException;
}
