package dev.tacitdb.planner.optimize.access;

import dev.tacitdb.protocol.Catalog;
import java.util.ArrayList;
import java.util.List;

/** The columns of one of a table's indexes, whether or not the engine has built it. */
record Key(String name, List<Integer> columns, boolean unique) {
  /** The primary key comes first. */
  static List<Key> of(Catalog.Table table) {
    List<Key> keys = new ArrayList<>();
    if (!table.primaryKey().isEmpty()) {
      keys.add(new Key(table.rules().keyName(), table.primaryKey(), true));
    }
    table
        .indexes()
        .forEach(index -> keys.add(new Key(index.name(), index.columns(), index.unique())));
    return keys;
  }
}
