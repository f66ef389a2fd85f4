package dev.tacitdb.driver.attestation;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads little-endian fields in order, and refuses to pass the end. */
final class Cursor {
  private final String what;
  private final ByteBuffer buffer;

  Cursor(String what, byte[] bytes) {
    this.what = what;
    buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** For a whole input, which a peer may have left empty or made huge. */
  static Cursor overInput(String what, byte[] bytes) throws Refusal {
    if (bytes.length == 0) {
      throw new Refusal("%s is empty", what);
    }
    if (bytes.length > Attestor.MAX_INPUT_BYTES) {
      throw new Refusal("%s is over the limit of %d bytes", what, Attestor.MAX_INPUT_BYTES);
    }
    return new Cursor(what, bytes);
  }

  int u16() throws Refusal {
    return Short.toUnsignedInt(holding(Short.BYTES).getShort());
  }

  long u32() throws Refusal {
    return Integer.toUnsignedLong(holding(Integer.BYTES).getInt());
  }

  long u64() throws Refusal {
    return holding(Long.BYTES).getLong();
  }

  /** Passes the next 32 bits only if they have this value. */
  boolean skipIf(int value) throws Refusal {
    boolean found = holding(Integer.BYTES).getInt(buffer.position()) == value;
    if (found) {
      skip(Integer.BYTES);
    }
    return found;
  }

  void skip(int count) throws Refusal {
    holding(count).position(buffer.position() + count);
  }

  byte[] bytes(long count) throws Refusal {
    holding(count);
    var bytes = new byte[(int) count];
    buffer.get(bytes);
    return bytes;
  }

  byte[] rest() throws Refusal {
    return bytes(buffer.remaining());
  }

  /** Checks a length field that must reach exactly to the end. */
  void expectRemaining(long count) throws Refusal {
    if (holding(count).remaining() > count) {
      throw new Refusal("%s is longer than it says", what);
    }
  }

  private ByteBuffer holding(long count) throws Refusal {
    if (count < 0 || count > buffer.remaining()) {
      throw new Refusal("%s is cut short", what);
    }
    return buffer;
  }
}
