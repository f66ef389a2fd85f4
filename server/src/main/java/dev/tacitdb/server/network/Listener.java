package dev.tacitdb.server.network;

import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.server.Server;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;

/** Accepts TCP connections for a server. Its one event loop only moves bytes. */
public final class Listener implements Closeable {
  public static final int DEFAULT_MAX_CONNECTIONS = 256;

  private static final WriteBufferWaterMark UNSENT_BYTES =
      new WriteBufferWaterMark(512 << 10, 1 << 20);

  private final EventLoopGroup eventLoop =
      new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  private final ChannelGroup admitted = new DefaultChannelGroup(eventLoop.next());
  private final Channel port;

  /** Returns once the port accepts connections. */
  public Listener(Server server, InetSocketAddress address, int maxConnections) throws IOException {
    ChannelFuture bound =
        new ServerBootstrap()
            .group(eventLoop)
            .channel(NioServerSocketChannel.class)
            .option(ChannelOption.SO_REUSEADDR, true)
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childOption(ChannelOption.SO_KEEPALIVE, true)
            .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, UNSENT_BYTES)
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    admit(server, channel, maxConnections);
                  }
                })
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
  }

  /** Where it listens, which tells the port that the system chose for port 0. */
  public InetSocketAddress address() {
    return (InetSocketAddress) port.localAddress();
  }

  /** Closes the port and every connection. */
  @Override
  public void close() {
    port.close().awaitUninterruptibly();
    admitted.close().awaitUninterruptibly();
    eventLoop.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  private void admit(Server server, SocketChannel channel, int maxConnections) {
    var client = new NetworkClient(server, channel);
    channel.pipeline().addLast(new FrameDecoder(), client);
    if (admitted.size() < maxConnections) {
      admitted.add(channel);
    } else {
      client.refuse(
          SqlState.TOO_MANY_CONNECTIONS,
          "The server is at its limit of %d connections. Close some, or raise --max-connections"
              .formatted(maxConnections));
    }
  }
}
