package dev.tacitdb.server.embedded;

import dev.tacitdb.protocol.frame.Frame;
import dev.tacitdb.protocol.frame.FrameLink;
import dev.tacitdb.server.Server;
import dev.tacitdb.server.Session;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;

/** A connection that needs no socket, so that no other process can reach the server. */
final class InProcessLink implements FrameLink {
  private final Mailbox mailbox = new Mailbox();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final Session session;
  private final Closeable lease;
  private int timeoutMillis;

  InProcessLink(Server server, Closeable lease) throws IOException {
    this.session = server.connect(mailbox);
    this.lease = lease;
  }

  @Override
  public void send(Frame frame) {
    session.submit(frame.copy()).join();
  }

  @Override
  public Frame receive() throws IOException {
    return mailbox.take(timeoutMillis);
  }

  @Override
  public void setTimeoutMillis(int timeoutMillis) {
    this.timeoutMillis = timeoutMillis;
  }

  @Override
  public void close() throws IOException {
    if (closed.compareAndSet(false, true)) {
      session.close();
      lease.close();
    }
  }
}
