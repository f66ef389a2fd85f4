package dev.tacitdb.planner;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.TableOptions;
import java.util.List;

/**
 * The tables that VACUUM may take in a mode. Without a capacity it reveals a table's rows, which
 * padding forbids. The engine refuses the same, but knows no names.
 */
record VacuumTargets(Catalog catalog, Mode mode) {
  /** As in PostgreSQL, a VACUUM that names no table passes over those that it may not take. */
  List<Integer> all() {
    return catalog.tables().stream().filter(this::allows).map(Catalog.Table::id).toList();
  }

  List<Integer> named(List<Integer> ids) {
    for (int id : ids) {
      Catalog.Table table = catalog.table(id);
      if (!allows(table)) {
        throw new Refusal(
            mode.padded()
                ? SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
                : SqlState.INSUFFICIENT_PRIVILEGE,
            ("VACUUM would reveal how many rows table \"%s\" has, which padded mode forbids."
                    + " Give it a capacity, with ALTER TABLE ... SET (capacity = N)")
                .formatted(table.name()));
      }
    }
    return ids;
  }

  private boolean allows(Catalog.Table table) {
    TableOptions options = table.options();
    return options.capacity() != TableOptions.NO_CAPACITY
        || !(mode.padded() || options.requiresPadded());
  }
}
