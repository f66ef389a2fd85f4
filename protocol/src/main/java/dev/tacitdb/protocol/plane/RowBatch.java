package dev.tacitdb.protocol.plane;

import dev.tacitdb.protocol.Bytes;
import dev.tacitdb.protocol.SqlType;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some slots of a result, live or dead. Values are decoded only when asked for, so that the pace at
 * which the driver reads a reply does not depend on them.
 */
public final class RowBatch {
  private static final int MAX_ROW_WORDS = 1 << 22;

  private final Layout layout;
  private final IntBuffer words;

  /** The body is little-endian: the plane of live slots, then the rows. */
  public RowBatch(Layout layout, ByteBuffer body) throws ProtocolException {
    long slotBytes = Integer.BYTES + layout.rowBytes();
    if (!layout.columns().stream().allMatch(RowBatch::isReadable)
        || body.remaining() % slotBytes != 0
        || body.remaining() / slotBytes != layout.count()) {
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
  public List<@Nullable Object> row(int slot) throws ProtocolException {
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

  private static boolean isReadable(Layout.Column column) {
    SqlType type = column.type();
    boolean hasWidth =
        type.words() == 0
            ? column.words() >= 0 && column.words() <= MAX_ROW_WORDS
            : column.words() == type.words();
    return hasWidth && type.scale() >= 0 && type.scale() <= SqlType.MAX_DECIMAL_DIGITS;
  }

  private Object value(Layout.Column column, int at) throws ProtocolException {
    try {
      return decode(column, at);
    } catch (DateTimeException | IllegalArgumentException e) {
      // Its message would show the value.
      throw new ProtocolException("The engine sent a value that is no " + column.type().kind());
    }
  }

  private Object decode(Layout.Column column, int at) {
    SqlType type = column.type();
    if (type.kind().isText()) {
      return PlaneText.fromPadded(bigEndian(column, at));
    }
    if (type.kind() == SqlType.Kind.BYTEA) {
      return Bytes.of(HexFormat.of().parseHex(PlaneText.fromPadded(bigEndian(column, at))));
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
