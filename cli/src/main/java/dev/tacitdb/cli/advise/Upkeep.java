package dev.tacitdb.cli.advise;

import dev.tacitdb.planner.optimize.access.StoredPlanes;
import dev.tacitdb.planner.optimize.cost.Costs;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Encoding;
import dev.tacitdb.protocol.plan.Plan;
import java.util.Optional;

/**
 * What a table's layout costs besides the plans that read it: space, and time in writes and builds.
 *
 * @param keyed whether the workload would earn its primary key a tree
 */
record Upkeep(Catalog.Table table, boolean keyed, TableSamples samples) {
  /** A tree holds whole rows, in an ORAM that is partly empty. */
  private static final double TREE_OVER_ROWS = 4;

  /** The engine changes a tree by so many descents: twice as many if its key is secondary. */
  private static final double DESCENTS_PER_CHANGE = 2;

  /** A build takes one access for about this many rows. */
  private static final double ROWS_PER_BUILD_ACCESS = 8;

  /** The delta is merged once it has this fraction of the base's rows. */
  private static final double ROWS_PER_DELTA_ROW = 8;

  private static final double SORTS_PER_DICTIONARY = 3;

  double bytes() {
    double slots = (double) table.slots();
    double words = slots * StoredPlanes.ofRow(table);
    words +=
        table.options().encrypted()
            ? slots * table.indexes().size()
            : trees() * TREE_OVER_ROWS * words;
    for (int column = 0; column < table.columns().size(); column++) {
      Optional<Encoding> encoding = table.encodingAt(column);
      if (encoding.isPresent()) {
        double entries = encoding.get().entries(slots, samples.distinct(table, column));
        double bits = Math.ceil(Math.log(Math.max(2, entries)) / Math.log(2));
        words += (entries - slots) * StoredPlanes.of(table, column) + slots * bits / Integer.SIZE;
      }
    }
    return words * Integer.BYTES;
  }

  /** Of checking the keys of so many rows, and of keeping trees and dictionaries abreast. */
  double writeNanos(Plan.Write write, double rows) {
    double slots = (double) table.slots();
    double changes = DESCENTS_PER_CHANGE * Math.max(0, 2 * trees() - 1);
    double nanos = Math.min(rows * changes * descentNanos(), buildNanos());
    if (write instanceof Plan.Insert && !table.primaryKey().isEmpty()) {
      double scan = Costs.probeByScan(slots, rows, keyPlanes(), 0);
      nanos += trees() == 0 ? scan : Math.min(scan, rows * descentNanos());
    }
    for (int column = 0; column < table.columns().size(); column++) {
      if (table.encodingAt(column).isPresent()) {
        double merge = SORTS_PER_DICTIONARY * Costs.sort(slots, StoredPlanes.of(table, column), 1);
        nanos += merge * Math.min(1, rows * ROWS_PER_DELTA_ROW / Math.max(1, slots));
      }
    }
    return nanos + table.rules().generated().size() * Costs.rowwise(rows, 1);
  }

  /** After a restart, an auto table is scanned until that has cost as much as its trees will. */
  double earningNanos() {
    return table.storage() == Catalog.Storage.AUTO ? buildNanos() : 0;
  }

  private int trees() {
    boolean wanted =
        keyed || !table.indexes().isEmpty() || table.storage() == Catalog.Storage.INDEXED;
    return wanted && table.storage() != Catalog.Storage.LINEAR && !table.options().encrypted()
        ? 1 + table.indexes().size()
        : 0;
  }

  private double buildNanos() {
    return trees() * descentNanos() * (double) table.slots() / ROWS_PER_BUILD_ACCESS;
  }

  private double descentNanos() {
    return Costs.indexProbe((double) table.slots(), 1, keyPlanes(), StoredPlanes.ofRow(table));
  }

  private int keyPlanes() {
    return StoredPlanes.of(table, table.storageKey());
  }
}
