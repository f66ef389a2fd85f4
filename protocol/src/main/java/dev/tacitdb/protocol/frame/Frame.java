package dev.tacitdb.protocol.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.protocol.SqlState;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.sql.SQLException;

/** One unit on the wire: a kind in one byte, a big-endian 32-bit length, and the payload. */
public record Frame(Kind kind, ByteBuffer payload) {
  public static final int HEADER_BYTES = 5;
  public static final int MAX_PAYLOAD_BYTES = 16 << 20;

  private static final int STATE_CHARS = 5;

  /** What a payload is. */
  public enum Kind {
    /** TLS records, to or from the engine. */
    TUNNEL('T'),
    /** A request for plan search, or its reply. */
    PLAN('P'),
    /** From the driver only, and empty: what it has asked for so far is to stop. */
    CANCEL('C'),
    /** An empty question that opens a connection, or the {@link ServerStatus} that ends it. */
    STATUS('S'),
    /** From the server only: an SQLSTATE and then a message, in UTF-8. */
    ERROR('E');

    private final byte code;

    Kind(char code) {
      this.code = (byte) code;
    }

    private static Kind of(byte code) throws ProtocolException {
      for (Kind kind : values()) {
        if (kind.code == code) {
          return kind;
        }
      }
      throw new ProtocolException("These bytes are not a frame of Tacit's protocol");
    }
  }

  /** What comes before a payload. */
  public record Header(Kind kind, int payloadBytes) {
    public static Header parse(byte code, int payloadBytes) throws ProtocolException {
      Kind kind = Kind.of(code);
      if (payloadBytes < 0 || payloadBytes > MAX_PAYLOAD_BYTES) {
        throw new ProtocolException(
            "A frame of %d bytes is over the limit of %d"
                .formatted(Integer.toUnsignedLong(payloadBytes), MAX_PAYLOAD_BYTES));
      }
      return new Header(kind, payloadBytes);
    }
  }

  public static Frame cancel() {
    return new Frame(Kind.CANCEL, ByteBuffer.allocate(0));
  }

  public static Frame error(SqlState state, String message) {
    return new Frame(Kind.ERROR, UTF_8.encode(state.code() + message));
  }

  /** The failure that an error frame claims. */
  public SQLException claimedError() {
    String text = UTF_8.decode(payload.duplicate()).toString();
    int split = Math.min(STATE_CHARS, text.length());
    return SqlState.of(text.substring(0, split)).exception(text.substring(split));
  }

  /** A copy of the payload. */
  public byte[] payloadBytes() {
    var bytes = new byte[payload.remaining()];
    payload.duplicate().get(bytes);
    return bytes;
  }

  /** This frame with a payload that outlives the buffer it came in. */
  public Frame copy() {
    return new Frame(kind, ByteBuffer.wrap(payloadBytes()));
  }

  /** The frame as it goes on the wire. */
  public byte[] encode() {
    var bytes = new byte[HEADER_BYTES + payload.remaining()];
    ByteBuffer.wrap(bytes).put(kind.code).putInt(payload.remaining());
    payload.get(payload.position(), bytes, HEADER_BYTES, payload.remaining());
    return bytes;
  }
}
