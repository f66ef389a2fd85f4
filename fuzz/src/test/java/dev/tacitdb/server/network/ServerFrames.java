package dev.tacitdb.server.network;

import dev.tacitdb.protocol.frame.Frame;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import java.net.ProtocolException;
import java.util.List;

/** The server's reading of a stream. */
public final class ServerFrames {
  private ServerFrames() {}

  /** Those before the first that is broken or cut short, when the bytes come so many at a time. */
  public static List<Frame> of(byte[] stream, int pieceBytes) {
    var channel = new EmbeddedChannel(new FrameDecoder());
    for (int at = 0; at < stream.length; at += pieceBytes) {
      try {
        channel.writeInbound(
            Unpooled.copiedBuffer(stream, at, Math.min(pieceBytes, stream.length - at)));
      } catch (DecoderException e) {
        if (!(e.getCause() instanceof ProtocolException)) {
          throw e;
        }
      }
    }
    List<Frame> frames = channel.inboundMessages().stream().map(Frame.class::cast).toList();
    channel.finishAndReleaseAll();
    return frames;
  }
}
