package dev.tacitdb.protocol.plane;

import dev.tacitdb.protocol.SqlType;
import java.util.List;

/** All that is public about a set of rows. */
public record Layout(int count, List<Column> columns) {
  /** A column, each of whose values takes {@code words} planes. */
  public record Column(SqlType type, boolean nullable, int words) {
    /** With the plane that marks NULLs. */
    int planes() {
      return nullable ? words + 1 : words;
    }
  }

  public long rowBytes() {
    return columns.stream().mapToLong(Column::planes).sum() * Integer.BYTES;
  }

  public long bytes() {
    return count * rowBytes();
  }
}
