package dev.tacitdb.protocol.plane;

import dev.tacitdb.protocol.Bytes;
import dev.tacitdb.protocol.SqlType;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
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
  private final PlaneWords words;

  /** The body is on the heap: the plane of live slots, then the rows. */
  public RowBatch(Layout layout, ByteBuffer body) throws ProtocolException {
    long slotBytes = Integer.BYTES + layout.rowBytes();
    if (!isReadable(layout)
        || body.remaining() % slotBytes != 0
        || body.remaining() / slotBytes != layout.count()) {
      throw new ProtocolException("A reply's rows do not match their layout");
    }
    this.layout = layout;
    this.words = new PlaneWords(body.array(), body.arrayOffset() + body.position(), layout.count());
  }

  public int slots() {
    return layout.count();
  }

  public boolean isLive(int slot) {
    return words.get(0, slot) != 0;
  }

  /** Of a live slot, with values of the classes that {@link SqlType.Kind} names. */
  public List<@Nullable Object> row(int slot) throws ProtocolException {
    var row = new ArrayList<@Nullable Object>(layout.columns().size());
    int plane = 1;
    for (Layout.Column column : layout.columns()) {
      boolean isNull = column.nullable() && words.get(plane++, slot) != 0;
      row.add(isNull ? null : value(column, plane, slot));
      plane += column.words();
    }
    return row;
  }

  private static boolean isReadable(Layout layout) {
    for (Layout.Column column : layout.columns()) {
      if (!isReadable(column)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isReadable(Layout.Column column) {
    SqlType type = column.type();
    boolean hasWidth =
        type.words() == 0
            ? column.words() >= 0 && column.words() <= MAX_ROW_WORDS
            : column.words() == type.words();
    return hasWidth && type.scale() >= 0 && type.scale() <= SqlType.MAX_DECIMAL_DIGITS;
  }

  private Object value(Layout.Column column, int plane, int slot) throws ProtocolException {
    try {
      return decode(column, plane, slot);
    } catch (DateTimeException | IllegalArgumentException e) {
      // Its message would show the value.
      throw new ProtocolException("The engine sent a value that is no " + column.type().kind());
    }
  }

  private Object decode(Layout.Column column, int plane, int slot) {
    SqlType type = column.type();
    if (type.kind().isText()) {
      return PlaneText.fromPadded(words.getBigEndian(plane, slot, column.words()));
    }
    if (type.kind() == SqlType.Kind.BYTEA) {
      return Bytes.of(
          HexFormat.of()
              .parseHex(PlaneText.fromPadded(words.getBigEndian(plane, slot, column.words()))));
    }
    if (column.words() > 2) {
      return PlaneNumbers.fromBigEndian(type, words.getBigEndian(plane, slot, column.words()));
    }
    long bits = words.get(plane, slot);
    if (column.words() == 2) {
      bits = bits << Integer.SIZE | Integer.toUnsignedLong(words.get(plane + 1, slot));
    }
    return PlaneNumbers.fromLong(type, bits);
  }
}
