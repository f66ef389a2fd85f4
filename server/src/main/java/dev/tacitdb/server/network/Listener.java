package dev.tacitdb.server.network;

import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.server.Server;
import dev.tacitdb.server.monitor.Monitored;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.ResourceLeakDetector;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Accepts TCP connections for a server. Its event loop also refuses and watches them. */
public final class Listener implements Closeable {
  public static final int DEFAULT_MAX_CONNECTIONS = 256;

  private static final long WATCH_MILLIS = 25;
  private static final long GRACE_SECONDS = 5;

  static {
    // It takes a stack trace for a sample of all buffers.
    ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
  }

  private final EventLoopGroup eventLoop =
      new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  private final Admission admission;
  private final Channel port;

  /** Returns once the port accepts connections. */
  @SuppressWarnings("FutureReturnValueIgnored") // The watch runs until the event loop stops.
  public Listener(Server server, InetSocketAddress address, int maxConnections) throws IOException {
    admission = new Admission(server, maxConnections);
    ChannelFuture bound =
        new ServerBootstrap()
            .group(eventLoop)
            .channel(NioServerSocketChannel.class)
            .option(ChannelOption.SO_REUSEADDR, true)
            .handler(admission)
            .childHandler(refusal(maxConnections))
            .bind(address)
            .awaitUninterruptibly();
    port = bound.channel();
    if (!bound.isSuccess()) {
      close();
      throw new IOException(
          "Cannot listen on %s port %d: %s"
              .formatted(address.getHostString(), address.getPort(), bound.cause().getMessage()),
          bound.cause());
    }
    eventLoop.scheduleWithFixedDelay(
        () -> admission.clients().forEach(NetworkClient::watch),
        WATCH_MILLIS,
        WATCH_MILLIS,
        TimeUnit.MILLISECONDS);
  }

  /** Where it listens, which tells the port that the system chose for port 0. */
  public InetSocketAddress address() {
    return (InetSocketAddress) port.localAddress();
  }

  public Monitored monitored() {
    return admission.vitals();
  }

  /** Closes the port and every connection. A request that is under way gets a while to end. */
  @Override
  public void close() {
    port.close().awaitUninterruptibly();
    List<NetworkClient> clients = List.copyOf(admission.clients());
    clients.forEach(NetworkClient::finish);
    CompletableFuture.allOf(
            clients.stream().map(NetworkClient::ended).toArray(CompletableFuture[]::new))
        .completeOnTimeout(null, GRACE_SECONDS, TimeUnit.SECONDS)
        .join();
    eventLoop.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
    admission.clients().forEach(NetworkClient::abort);
    clients.forEach(client -> client.ended().join());
  }

  /** For the connections that {@link Admission} passes on. */
  private static ChannelInitializer<SocketChannel> refusal(int maxConnections) {
    String reason =
        "The server is at its limit of %d connections. Close some, or raise --max-connections"
            .formatted(maxConnections);
    return new ChannelInitializer<>() {
      @Override
      protected void initChannel(SocketChannel channel) {
        Parting.refuse(channel, SqlState.TOO_MANY_CONNECTIONS, reason);
      }
    };
  }
}
