package dev.tacitdb.driver.wire;

import dev.tacitdb.driver.keys.TrustFile;
import dev.tacitdb.driver.url.ConnectionUrl;
import dev.tacitdb.planner.PlanService;
import dev.tacitdb.protocol.Apart;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.frame.Frame;
import dev.tacitdb.protocol.frame.FrameLink;
import dev.tacitdb.protocol.message.CommitId;
import dev.tacitdb.protocol.message.Messages;
import dev.tacitdb.protocol.message.Reply;
import dev.tacitdb.protocol.message.Request;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.PublicKey;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;

/**
 * Requests to the engine and to the server's plan search, one at a time. An exchange that breaks
 * off closes the channel, since the two ends would no longer be in step. Only {@link #close} and
 * {@link #isClosed} are safe from any thread.
 */
public final class EngineChannel implements PlanService, AutoCloseable {
  private final FrameLink link;
  private final TlsTunnel tunnel;
  private final Messages messages = new Messages();
  private final ReplyReader replies;
  private Cancellation cancellation = new Cancellation();
  private int fetchSize;
  private volatile int timeoutMillis;
  private volatile boolean closed;
  private volatile @Nullable Witness witness;

  /** Takes a backup as it arrives. */
  @FunctionalInterface
  public interface Pieces {
    void accept(Reply.Piece piece, ByteBuffer bytes) throws IOException;
  }

  @FunctionalInterface
  private interface Exchange<T> extends Apart.Work<T, IOException> {}

  private EngineChannel(FrameLink link, SSLEngine tls) {
    this.link = link;
    this.tunnel = new TlsTunnel(link, tls);
    this.replies = new ReplyReader(messages, tunnel);
  }

  /** Opens a channel to a peer that has proved nothing yet, with the URL's connect timeout set. */
  public static EngineChannel open(ConnectionUrl url) throws SQLException {
    try {
      SSLEngine tls = AnyCertificate.newEngine();
      var channel = new EngineChannel(Links.open(url), tls);
      channel.handshake(url.connectTimeoutMillis());
      return channel;
    } catch (HostRefusal e) {
      throw e.toSqlException();
    } catch (IOException e) {
      throw SqlState.UNABLE_TO_CONNECT.exception(
          "Cannot connect to %s: %s".formatted(url.address(), e), e);
    }
  }

  /** The key with which the peer signed the handshake. */
  public PublicKey peerKey() throws SQLException {
    return exchange(tunnel::peerKey);
  }

  public Reply.Attestation evidence() throws SQLException {
    return send(new Request.Attest(), List.of(), replies::readEvidence)
        .header(Reply.Attestation.class);
  }

  /** Sets what can stop the requests from now on, and how many of a reply's rows stay in memory. */
  public void workUnder(Cancellation cancellation, int fetchSize) {
    this.cancellation = cancellation;
    this.fetchSize = fetchSize;
  }

  /** Throws 57014 if the statement is to stop. */
  public void checkNotCanceled() throws SQLException {
    checkOpen();
    cancellation.check();
  }

  /** Throws the engine's public errors. A fault is left in the response. */
  public Response call(Request request, List<ByteBuffer> body) throws SQLException {
    if (!request.isCancelable()) {
      return send(request, body, () -> replies.read(fetchSize));
    }
    checkNotCanceled();
    try {
      return send(request, body, this::readUnlessCanceled);
    } catch (SQLException e) {
      if (SqlState.QUERY_CANCELED.code().equals(e.getSQLState())) {
        cancellation.check(); // It knows why.
      }
      throw e;
    }
  }

  public Response call(Request request) throws SQLException {
    return call(request, List.of());
  }

  public void backUp(Pieces into) throws SQLException {
    send(new Request.Backup(), List.of(), () -> replies.read(0, into)).header(Reply.Done.class);
  }

  /** After a login, the last durable commit that the engine has told of. */
  public CommitId head() throws SQLException {
    return replies.head();
  }

  /** The commit that the database is at, unless that descends from the one that was seen. */
  public Optional<CommitId> divergesFrom(CommitId seen) throws SQLException {
    Response response =
        checked(transfer(new Request.Prove(seen.encoded()), List.of(), () -> replies.read(0)));
    Optional<CommitId> diverged = response.diverged();
    if (diverged.isEmpty()) {
      response.header(Reply.Done.class);
    }
    return diverged;
  }

  /**
   * Checks the login's head against the file, and every reply from now on. The file closes with the
   * channel.
   */
  public void watchWith(TrustFile file) throws SQLException {
    var watcher = new Witness(file);
    witness = watcher;
    watcher.settle(this, watcher.floor());
  }

  @Override
  public byte[] search(byte[] request) throws SQLException {
    if (request.length > Frame.MAX_PAYLOAD_BYTES) {
      throw SqlState.STATEMENT_TOO_COMPLEX.exception(
          "The statement is too large to plan. Split it into smaller statements");
    }
    checkNotCanceled();
    Frame reply =
        exchange(
            () -> {
              link.send(new Frame(Frame.Kind.PLAN, ByteBuffer.wrap(request)));
              Frame frame = link.receive();
              if (frame.kind() != Frame.Kind.ERROR) {
                HostRefusal.expect(Frame.Kind.PLAN, frame);
              }
              return frame;
            });
    if (reply.kind() == Frame.Kind.ERROR) {
      throw new HostRefusal(reply).toSqlException();
    }
    return reply.payloadBytes();
  }

  public int timeoutMillis() {
    return timeoutMillis;
  }

  public void setTimeoutMillis(int millis) throws SQLException {
    timeoutMillis =
        exchange(
            () -> {
              link.setTimeoutMillis(millis);
              return millis;
            });
  }

  public boolean isClosed() {
    return closed;
  }

  public void checkOpen() throws SQLException {
    if (closed) {
      throw SqlState.CONNECTION_DOES_NOT_EXIST.exception("The connection is closed. Open another");
    }
  }

  /** The engine rolls back whatever is open. */
  @Override
  public void close() throws SQLException {
    closed = true;
    Witness watcher = witness;
    try (TrustFile file = watcher == null ? null : watcher.file()) {
      link.close();
    } catch (IOException e) {
      throw SqlState.IO_ERROR.exception("The connection did not close cleanly", e);
    }
  }

  private void handshake(int millis) throws IOException {
    try {
      link.setTimeoutMillis(millis);
      tunnel.handshake();
    } catch (IOException | RuntimeException e) {
      link.close();
      throw e;
    }
  }

  private Response send(Request request, List<ByteBuffer> body, Exchange<Response> reader)
      throws SQLException {
    Witness watcher = witness;
    if (watcher == null) {
      return checked(transfer(request, body, reader));
    }
    checkOpen();
    CommitId floor;
    try {
      floor = watcher.floor();
    } catch (SQLException e) {
      close(); // The request may be the one that ends a transaction.
      throw e;
    }
    Response response = transfer(request, body, reader);
    try {
      watcher.settle(this, floor);
    } catch (SQLException e) {
      response.rows().close();
      close();
      throw e.getSQLState().startsWith("08") ? e : lost(e);
    }
    return checked(response);
  }

  private Response transfer(Request request, List<ByteBuffer> body, Exchange<Response> reader)
      throws SQLException {
    ByteBuffer[] message = messages.encode(request, body);
    return exchange(
        () -> {
          tunnel.write(message);
          return Apart.run(reader);
        });
  }

  private static Response checked(Response response) throws SQLException {
    Optional<SQLException> failure = response.failure();
    if (failure.isPresent()) {
      throw failure.get();
    }
    return response;
  }

  /** A cancel so goes after all of the request, and before any of the next. */
  private Response readUnlessCanceled() throws IOException {
    cancellation.interruptWith(this::sendCancel);
    try {
      return replies.read(fetchSize);
    } finally {
      cancellation.interruptWith(null);
    }
  }

  private void sendCancel() {
    try {
      link.send(Frame.cancel());
    } catch (IOException broken) {
      // The thread that waits for the reply meets the same, and reports it.
    }
  }

  private static SQLException lost(Exception cause) {
    return SqlState.CONNECTION_FAILURE.exception(
        "The connection is lost, and a commit under way may or may not have happened. "
            + cause.getMessage(),
        cause);
  }

  private <T> T exchange(Exchange<T> exchange) throws SQLException {
    checkOpen();
    try {
      return Apart.run(exchange);
    } catch (IOException e) {
      close();
      throw lost(e);
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }
}
