package dev.tacitdb.server.network;

import dev.tacitdb.protocol.frame.Frame;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.List;

/** Cuts a stream into frames. It reports the first broken one, and discards all that follows. */
final class FrameDecoder extends ByteToMessageDecoder {
  private boolean broken;

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out)
      throws ProtocolException {
    if (broken) {
      in.skipBytes(in.readableBytes());
      return;
    }
    if (in.readableBytes() < Frame.HEADER_BYTES) {
      return;
    }
    Frame.Header header = peekHeader(in);
    if (in.readableBytes() >= Frame.HEADER_BYTES + header.payloadBytes()) {
      var payload = new byte[header.payloadBytes()];
      in.skipBytes(Frame.HEADER_BYTES).readBytes(payload);
      out.add(new Frame(header.kind(), ByteBuffer.wrap(payload)));
    }
  }

  boolean isBetweenFrames() {
    return actualReadableBytes() == 0;
  }

  private Frame.Header peekHeader(ByteBuf in) throws ProtocolException {
    try {
      return Frame.Header.parse(in.getByte(in.readerIndex()), in.getInt(in.readerIndex() + 1));
    } catch (ProtocolException e) {
      broken = true;
      throw e;
    }
  }
}
