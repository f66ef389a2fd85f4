package dev.tacitdb.server.network;

import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.frame.Frame;
import dev.tacitdb.protocol.frame.ServerStatus;
import dev.tacitdb.server.Client;
import dev.tacitdb.server.Server;
import dev.tacitdb.server.Session;
import dev.tacitdb.server.monitor.Monitored;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.SocketChannel;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Joins one TCP connection to its session, and has the thread that both run on. Netty's callbacks
 * may come while the engine is sending, so they never call the engine.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which is heard.
final class NetworkClient extends SimpleChannelInboundHandler<Frame> implements Client {
  private final Server server;
  private final Monitored monitored;
  private final SocketChannel channel;
  private final Thread thread = Server.newThread("tacit-session", this::serve);
  private final FrameDecoder decoder = new FrameDecoder();
  private final ConnectionLoop loop;
  private final long acceptedNanos = System.nanoTime();
  private final AtomicBoolean hungUp = new AtomicBoolean();
  private final CompletableFuture<Void> ended = new CompletableFuture<>();

  /** Begins with the first frame, so that a probe of the port costs the engine nothing. */
  private volatile @Nullable Session session;

  NetworkClient(Server server, Monitored monitored, SocketChannel channel) {
    this.server = server;
    this.monitored = monitored;
    this.channel = channel;
    loop = new ConnectionLoop(thread, new ReadAhead(channel, decoder));
  }

  void start() {
    try {
      channel.pipeline().addLast(decoder, this);
      loop.register(channel);
      thread.start();
    } catch (RuntimeException | OutOfMemoryError failure) {
      channel.unsafe().closeForcibly();
      ended.complete(null);
      throw failure;
    }
  }

  /** Completes once the socket is closed and the engine has let go of the session. */
  CompletableFuture<Void> ended() {
    return ended;
  }

  /**
   * Stops the statement of a client that has canceled it, or left. The connection's own thread
   * cannot notice that while it is in the engine, so another calls this from time to time.
   */
  void watch() {
    Session busy = session;
    if (busy != null) {
      loop.listenIfBusy(
          news -> {
            switch (news) {
              case CANCEL -> submit(busy, Frame.cancel());
              case HANG_UP -> busy.close();
              case NONE -> {}
            }
          });
    }
  }

  /** Whether it has sent no whole frame, and has had the stall timeout to do so. */
  boolean isMute() {
    long limitNanos = server.stallTimeout().toNanos();
    return session == null && limitNanos > 0 && System.nanoTime() - acceptedNanos > limitNanos;
  }

  /** Closes once the work in hand is done, and its reply sent. Safe from any thread. */
  void finish() {
    loop.execute(
        () -> {
          closeSession();
          channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
        });
  }

  /** Safe from any thread. */
  void abort() {
    closeSession();
    loop.execute(channel::close);
  }

  @Override
  public void send(Frame frame) throws IOException {
    ChannelFuture written = channel.writeAndFlush(Unpooled.wrappedBuffer(frame.encode()));
    loop.noteSent();
    if (!channel.isWritable() && !await(written)) {
      channel.close();
      throw new IOException("The client is gone", written.cause());
    }
  }

  @Override
  public void hangUp() {
    if (hungUp.compareAndSet(false, true)) {
      loop.execute(() -> Parting.hangUp(channel));
    }
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, Frame frame) throws IOException {
    if (hungUp.get()) {
      return;
    }
    Session receiver = session;
    if (receiver == null && frame.kind() == Frame.Kind.STATUS) {
      channel.write(Unpooled.wrappedBuffer(status().toFrame().encode()));
      hangUp();
      return;
    }
    if (receiver == null) {
      receiver = server.connect(this, loop);
      session = receiver;
    }
    submit(receiver, frame);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
    if (error.getCause() instanceof ProtocolException broken) {
      if (hungUp.compareAndSet(false, true)) {
        Parting.refuse(channel, SqlState.PROTOCOL_VIOLATION, String.valueOf(broken.getMessage()));
      }
    } else if (error instanceof IOException) {
      channel.close();
    } else {
      // The end of Netty's pipeline logs it.
      context.fireExceptionCaught(error);
      channel.close();
    }
  }

  /** The host knows the details, but a stranger on the network need not. */
  private ServerStatus status() throws IOException {
    boolean isLocal = channel.remoteAddress().getAddress().isLoopbackAddress();
    return new ServerStatus(monitored.state(), isLocal ? monitored.details() : null);
  }

  private void submit(Session receiver, Frame frame) {
    CompletableFuture<Void> ready = receiver.submit(frame);
    if (!ready.isDone()) {
      channel.config().setAutoRead(false);
      ready.thenRun(() -> channel.config().setAutoRead(true));
    }
  }

  private void serve() {
    try {
      while (channel.isOpen() && !hungUp.get()) {
        loop.step();
      }
      closeSession();
      Session last = session;
      while (channel.isOpen() || (last != null && !last.hasEnded())) {
        loop.step();
      }
    } finally {
      ended.complete(null);
      loop.stop();
    }
  }

  /** A client that has stopped reading would keep its statement's locks for ever. */
  private boolean await(ChannelFuture written) {
    long limitNanos = server.stallTimeout().toNanos();
    long start = System.nanoTime();
    while (!written.isDone() && !hungUp.get()) {
      long leftNanos = limitNanos - (System.nanoTime() - start);
      if (limitNanos > 0 && leftNanos <= 0) {
        return false;
      }
      loop.awaitIo(limitNanos > 0 ? leftNanos : ConnectionLoop.FOR_EVER);
    }
    return written.isSuccess();
  }

  private void closeSession() {
    Session open = session;
    if (open != null) {
      open.close();
    }
  }
}
