package dev.tacitdb.server.network;

import dev.tacitdb.protocol.frame.Frame;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.nio.AbstractNioChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Arrays;

/**
 * Looks at the next few bytes of a socket whose own thread is busy. A socket cannot be peeked at,
 * so they are kept for that thread. The two threads must not use this at once.
 */
final class ReadAhead {
  private static final byte[] CANCEL = Frame.cancel().encode();

  private final Channel channel;
  private final FrameDecoder decoder;
  private final ByteBuffer taken = ByteBuffer.allocate(CANCEL.length);

  enum News {
    NONE,
    CANCEL,
    HANG_UP
  }

  ReadAhead(Channel channel, FrameDecoder decoder) {
    this.channel = channel;
    this.decoder = decoder;
  }

  /** A cancel that this reports is not handed back. */
  News look() {
    var socket = (SocketChannel) unsafe().ch();
    try {
      if (socket.read(taken) < 0) {
        return News.HANG_UP;
      }
    } catch (IOException closed) {
      return News.HANG_UP;
    }
    if (taken.hasRemaining()
        || !decoder.isBetweenFrames()
        || !Arrays.equals(taken.array(), CANCEL)) {
      return News.NONE;
    }
    taken.clear();
    return News.CANCEL;
  }

  /** For the socket's own thread. It reads as Netty does when its selector finds bytes. */
  void readNow() {
    if (channel.isActive() && channel.config().isAutoRead()) {
      unsafe().read();
    }
  }

  /** For the socket's own thread, before it reads. Says whether there were any bytes. */
  boolean handBack() {
    if (taken.position() == 0) {
      return false;
    }
    channel.pipeline().fireChannelRead(Unpooled.copiedBuffer(taken.flip()));
    taken.clear();
    return true;
  }

  private AbstractNioChannel.NioUnsafe unsafe() {
    return (AbstractNioChannel.NioUnsafe) channel.unsafe();
  }
}
