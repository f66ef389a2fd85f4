package dev.tacitdb.protocol.plane;

import dev.tacitdb.protocol.Bytes;
import dev.tacitdb.protocol.SqlType;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some slots of a result, live or dead. Values are decoded only when asked for, so that the pace at
 * which the driver reads a reply does not depend on them.
 */
public final class RowBatch {
  private final Layout layout;
  private final IntBuffer words;

  /** The body is little-endian: the plane of live slots, then the rows. */
  public RowBatch(Layout layout, ByteBuffer body) throws ProtocolException {
    if (body.remaining() != layout.bytes() + (long) layout.count() * Integer.BYTES) {
      throw new ProtocolException("A reply's rows do not match their layout");
    }
    this.layout = layout;
    this.words = body.asIntBuffer();
  }

  public int slots() {
    return layout.count();
  }

  public boolean isLive(int slot) {
    return words.get(slot) != 0;
  }

  /** Of a live slot, with values of the classes that {@link SqlType.Kind} names. */
  public List<@Nullable Object> row(int slot) {
    var row = new ArrayList<@Nullable Object>(layout.columns().size());
    int at = layout.count() + slot;
    for (Layout.Column column : layout.columns()) {
      if (column.nullable()) {
        row.add(words.get(at) != 0 ? null : value(column, at + layout.count()));
      } else {
        row.add(value(column, at));
      }
      at += column.planes() * layout.count();
    }
    return row;
  }

  private Object value(Layout.Column column, int at) {
    SqlType type = column.type();
    if (type.kind().isText()) {
      return PlaneText.fromPadded(bigEndian(column, at));
    }
    if (type.kind() == SqlType.Kind.BYTEA) {
      return new Bytes(PlaneText.fromPadded(bigEndian(column, at)));
    }
    if (column.words() > 2) {
      return PlaneNumbers.fromBigEndian(type, bigEndian(column, at));
    }
    long bits = words.get(at);
    if (column.words() == 2) {
      bits = bits << Integer.SIZE | Integer.toUnsignedLong(words.get(at + layout.count()));
    }
    return PlaneNumbers.fromLong(type, bits);
  }

  private byte[] bigEndian(Layout.Column column, int at) {
    var bytes = new byte[column.words() * Integer.BYTES];
    for (int word = 0; word < column.words(); word++) {
      int bits = words.get(at + word * layout.count());
      for (int i = 0; i < Integer.BYTES; i++) {
        bytes[word * Integer.BYTES + i] = (byte) (bits >> ((Integer.BYTES - 1 - i) * Byte.SIZE));
      }
    }
    return bytes;
  }
}
