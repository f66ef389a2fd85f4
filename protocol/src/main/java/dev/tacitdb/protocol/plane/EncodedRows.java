package dev.tacitdb.protocol.plane;

import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SqlType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that have been checked and given their widths. All slices share those widths, so that a
 * batch sent in parts still shows one length class per column.
 */
public final class EncodedRows {
  private final Layout layout;

  /** Column by column, with text as its bytes. */
  private final List<List<@Nullable Object>> cells;

  private EncodedRows(Layout layout, List<List<@Nullable Object>> cells) {
    this.layout = layout;
    this.cells = cells;
  }

  public static EncodedRows of(Rows rows) throws SQLException {
    var columns = new ArrayList<Layout.Column>();
    var cells = new ArrayList<List<@Nullable Object>>();
    for (Rows.Column column : rows.columns()) {
      SqlType type = column.type();
      boolean text = type.words() == 0;
      List<@Nullable Object> values = text ? toUtf8(column.values()) : column.values();
      int words =
          text
              ? Math.max(column.leastWords(), PlaneText.classWords(type, longest(values)))
              : type.words();
      columns.add(new Layout.Column(type, column.nullable(), words));
      cells.add(values);
    }
    return new EncodedRows(new Layout(rows.count(), columns), cells);
  }

  public Layout layout() {
    return layout;
  }

  /** The same rows, in order, in as few parts as fit the given size. */
  public List<EncodedRows> split(long maxBytes) {
    if (layout.bytes() <= maxBytes) {
      return List.of(this);
    }
    int partRows = (int) Math.max(1, maxBytes / layout.rowBytes());
    var parts = new ArrayList<EncodedRows>();
    for (int from = 0; from < layout.count(); from += partRows) {
      parts.add(slice(from, Math.min(from + partRows, layout.count())));
    }
    return parts;
  }

  public ByteBuffer planes() {
    var bytes = new byte[Math.toIntExact(layout.bytes())];
    var body = new PlaneWords(bytes, 0, layout.count());
    int plane = 0;
    for (int column = 0; column < cells.size(); column++) {
      putColumn(layout.columns().get(column), cells.get(column), body, plane);
      plane += layout.columns().get(column).planes();
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private EncodedRows slice(int from, int to) {
    return new EncodedRows(
        new Layout(to - from, layout.columns()),
        cells.stream().map(column -> column.subList(from, to)).toList());
  }

  private void putColumn(
      Layout.Column column, List<@Nullable Object> values, PlaneWords body, int plane) {
    int firstValue = column.nullable() ? plane + 1 : plane;
    for (int row = 0; row < layout.count(); row++) {
      Object value = values.get(row);
      if (value != null) {
        put(column, value, body, firstValue, row);
      } else if (column.nullable()) {
        body.put(plane, row, ~0);
      } else {
        throw new IllegalArgumentException("NULL in a column that is not nullable");
      }
    }
  }

  private static void put(Layout.Column column, Object value, PlaneWords body, int plane, int row) {
    int last = column.words() - 1;
    if (value instanceof byte[] text) {
      body.putBigEndian(plane, row, text);
    } else if (column.words() <= 2) {
      long bits = PlaneNumbers.toLong(column.type(), value);
      for (int word = 0; word <= last; word++) {
        body.put(plane + word, row, (int) (bits >> ((last - word) * Integer.SIZE)));
      }
    } else {
      int[] words = PlaneNumbers.toWords(column.type(), value);
      for (int word = 0; word <= last; word++) {
        body.put(plane + word, row, words[word]);
      }
    }
  }

  private static List<@Nullable Object> toUtf8(List<@Nullable Object> texts) throws SQLException {
    var encoded = new ArrayList<@Nullable Object>(texts.size());
    for (Object text : texts) {
      encoded.add(text == null ? null : PlaneText.encode(text));
    }
    return encoded;
  }

  private static int longest(List<@Nullable Object> texts) {
    int longest = 0;
    for (Object text : texts) {
      longest = Math.max(longest, text instanceof byte[] bytes ? bytes.length : 0);
    }
    return longest;
  }
}
