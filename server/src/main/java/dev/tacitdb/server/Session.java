package dev.tacitdb.server;

import dev.tacitdb.enclave.Engine;
import dev.tacitdb.planner.PlanService;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.frame.Frame;
import dev.tacitdb.server.monitor.Activity;
import dev.tacitdb.server.monitor.Activity.Total;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** One connection's frames, handled in order on a thread of its own. */
public final class Session {
  private static final System.Logger LOG = System.getLogger(Session.class.getName());

  private static final int PIECE_BYTES = 64 << 10;

  /** A client may be up to two windows ahead of the engine. */
  private static final int WINDOW_BYTES = 1 << 20;

  /** About what a waiting frame costs besides its payload. */
  private static final int FRAME_OVERHEAD_BYTES = 256;

  private static final CompletableFuture<Void> READY = CompletableFuture.completedFuture(null);

  private final long id;
  private final Client client;
  private final Engine engine;
  private final PlanService planSearch;
  private final Optional<Trace> trace;
  private final Activity activity;
  private final Runnable onEnd;
  private final Executor thread;
  private final ByteBuffer piece = ByteBuffer.allocateDirect(PIECE_BYTES);
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private final FrameCount frames = new FrameCount();
  private CompletableFuture<Void> lastWindow = READY;
  private int windowBytes;
  private volatile boolean closed;

  @FunctionalInterface
  private interface Work {
    void run() throws IOException;
  }

  Session(
      long id,
      Client client,
      Engine engine,
      PlanService planSearch,
      Optional<Trace> trace,
      Activity activity,
      Executor thread,
      Runnable onEnd) {
    this.id = id;
    this.client = client;
    this.engine = engine;
    this.planSearch = planSearch;
    this.trace = trace;
    this.activity = activity;
    this.onEnd = onEnd;
    this.thread = thread;
    thread.execute(() -> attempt(() -> engine.openSession(id)));
  }

  /**
   * Queues a frame, and keeps its payload. Never blocks.
   *
   * @return completes when the caller may submit more
   */
  public synchronized CompletableFuture<Void> submit(Frame frame) {
    if (closed) {
      return READY;
    }
    frames.arrive(frame.kind() == Frame.Kind.CANCEL);
    windowBytes += frame.payload().remaining() + FRAME_OVERHEAD_BYTES;
    CompletableFuture<Void> handled =
        CompletableFuture.runAsync(() -> attempt(() -> handle(frame)), thread);
    if (windowBytes < WINDOW_BYTES) {
      return READY;
    }
    CompletableFuture<Void> previous = lastWindow;
    lastWindow = handled;
    windowBytes = 0;
    return previous;
  }

  /** Hangs up, cancels the running statement and has the transaction rolled back. Never blocks. */
  public void close() {
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
    }
    engine.cancel(id);
    thread.execute(this::end);
    client.hangUp();
  }

  /** After {@link #close}, waits until the engine has let go of the session. */
  public void awaitEnd() {
    ended.join();
  }

  public boolean hasEnded() {
    return ended.isDone();
  }

  /**
   * To be called from time to time, since the engine forgets a cancel that comes before it has
   * begun the request.
   */
  void passOnCancel() {
    frames.ifWorkIsCanceled(() -> engine.cancel(id));
  }

  void sendRecords(ByteBuffer records) throws IOException {
    activity.add(Total.SENT_BYTES, records.remaining());
    for (ByteBuffer part : pieces(records, Frame.MAX_PAYLOAD_BYTES)) {
      client.send(new Frame(Frame.Kind.TUNNEL, part));
    }
  }

  /** Whatever goes wrong ends this session, and no other. */
  private void attempt(Work work) {
    try {
      if (!closed) {
        work.run();
      }
    } catch (IOException clientGone) {
      close();
    } catch (RuntimeException | Error e) {
      LOG.log(System.Logger.Level.ERROR, "Session " + id + " failed", e);
      close();
    }
  }

  private void handle(Frame frame) throws IOException {
    trace.ifPresent(lines -> lines.record(TracingHost.arrival(id, frame)));
    frames.begin();
    switch (frame.kind()) {
      case TUNNEL -> tunnel(frame.payload());
      case PLAN -> client.send(search(frame.payloadBytes()));
      case CANCEL -> activity.add(Total.CANCELS, 1); // It took effect as it arrived.
      case STATUS -> refuse("Only a connection's first frame may ask for the status");
      case ERROR -> refuse("Only a server may send an error frame");
    }
    frames.end();
  }

  private void tunnel(ByteBuffer records) throws IOException {
    activity.add(Total.RECEIVED_BYTES, records.remaining());
    long start = System.nanoTime();
    for (ByteBuffer part : pieces(records, PIECE_BYTES)) {
      if (!engine.receive(id, piece.clear().put(part).flip())) {
        refuse("The engine ended the connection, since it received a broken record or message");
        break;
      }
    }
    activity.addTimed(Total.ENGINE_CALLS, Total.ENGINE_SECONDS, start);
  }

  private Frame search(byte[] request) {
    try {
      return new Frame(Frame.Kind.PLAN, ByteBuffer.wrap(planSearch.search(request)));
    } catch (SQLException e) {
      return Frame.error(
          SqlState.of(String.valueOf(e.getSQLState())), String.valueOf(e.getMessage()));
    }
  }

  private void refuse(String reason) throws IOException {
    client.send(Frame.error(SqlState.PROTOCOL_VIOLATION, reason));
    close();
  }

  private void end() {
    try {
      engine.closeSession(id);
    } finally {
      onEnd.run();
      ended.complete(null);
    }
  }

  private static List<ByteBuffer> pieces(ByteBuffer bytes, int maxBytes) {
    var pieces = new ArrayList<ByteBuffer>();
    for (int at = bytes.position(); at < bytes.limit(); at += maxBytes) {
      pieces.add(bytes.slice(at, Math.min(maxBytes, bytes.limit() - at)));
    }
    return pieces;
  }
}
