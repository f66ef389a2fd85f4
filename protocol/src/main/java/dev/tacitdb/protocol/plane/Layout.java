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
    long planes = 0;
    for (Column column : columns) {
      planes += column.planes();
    }
    return planes * Integer.BYTES;
  }

  public long bytes() {
    return count * rowBytes();
  }
}
