package dev.tacitdb.planner.optimize.access;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import java.util.List;
import java.util.stream.IntStream;

/** The widths of a table's columns, with a plane for the NULLs of each that may have some. */
public final class StoredPlanes {
  private StoredPlanes() {}

  public static int of(Catalog.Table table, int ordinal) {
    if (ordinal == table.columns().size()) {
      return SqlType.BIGINT.words();
    }
    Catalog.Column column = table.columns().get(ordinal);
    return column.words() + (column.nullable() ? 1 : 0);
  }

  public static int of(Catalog.Table table, List<Integer> ordinals) {
    return ordinals.stream().mapToInt(ordinal -> of(table, ordinal)).sum();
  }

  public static int ofRow(Catalog.Table table) {
    int columns = table.columns().size() + (table.primaryKey().isEmpty() ? 1 : 0);
    return IntStream.range(0, columns).map(ordinal -> of(table, ordinal)).sum();
  }
}
