package dev.tacitdb.server.network;

import dev.tacitdb.server.Server;
import dev.tacitdb.server.monitor.Activity;
import dev.tacitdb.server.monitor.Monitored;
import dev.tacitdb.server.monitor.SparseLog;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.SocketChannel;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Gives each accepted connection a thread while there is room, and passes the others on. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for these.
final class Admission extends ChannelInboundHandlerAdapter {
  private static final WriteBufferWaterMark UNSENT_BYTES =
      new WriteBufferWaterMark(512 << 10, 1 << 20);

  /**
   * A client may close one connection and open the next before the first one's thread has ended.
   */
  private static final long ROOM_WAIT_MILLIS = 200;

  private final Server server;
  private final int maxConnections;
  private final Set<NetworkClient> clients = ConcurrentHashMap.newKeySet();
  private final Monitored vitals;
  private final SparseLog log = new SparseLog();

  Admission(Server server, int maxConnections) {
    this.server = server;
    this.maxConnections = maxConnections;
    vitals = new Vitals(server, clients::size, maxConnections);
  }

  Set<NetworkClient> clients() {
    return clients;
  }

  Monitored vitals() {
    return vitals;
  }

  @Override
  public void channelRead(ChannelHandlerContext port, Object accepted) {
    var channel = (SocketChannel) accepted;
    if (!admit(channel)) {
      clients.stream().filter(NetworkClient::isMute).forEach(NetworkClient::abort);
      port.executor()
          .schedule(() -> {}, ROOM_WAIT_MILLIS, TimeUnit.MILLISECONDS)
          .addListener(waited -> admitOrPassOn(port, channel));
    }
  }

  private void admitOrPassOn(ChannelHandlerContext port, SocketChannel channel) {
    if (!port.channel().isOpen()) {
      channel.unsafe().closeForcibly();
    } else if (!admit(channel)) {
      server.activity().add(Activity.Total.REFUSED_CONNECTIONS, 1);
      log.warn("Connections are being refused, with %d open".formatted(clients.size()));
      port.fireChannelRead(channel);
    }
  }

  private boolean admit(SocketChannel channel) {
    if (clients.size() >= maxConnections) {
      return false;
    }
    NetworkClient client;
    try {
      channel.config().setTcpNoDelay(true).setKeepAlive(true).setWriteBufferWaterMark(UNSENT_BYTES);
      client = new NetworkClient(server, vitals, channel);
    } catch (ChannelException outOfDescriptors) {
      return false;
    }
    clients.add(client);
    client.ended().thenRun(() -> clients.remove(client));
    client.start();
    return true;
  }
}
