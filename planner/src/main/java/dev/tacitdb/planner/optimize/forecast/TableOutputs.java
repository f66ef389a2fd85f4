package dev.tacitdb.planner.optimize.forecast;

import dev.tacitdb.planner.optimize.access.StoredPlanes;
import dev.tacitdb.planner.optimize.cost.Costs;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Encoding;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.function.Function;

/** Reads of one table, each by the path that the engine would take if its indexes were built. */
record TableOutputs(Catalog.Table table, Step.TableRead read, boolean plain) {
  /** A guess at an encoded column's values, since there are no statistics. */
  private static final double DISTINCT_SHARE = 0.05;

  Output scan() {
    return new Output(
        (double) table.slots(),
        read.columns().stream().map(ordinal -> StoredPlanes.of(table, ordinal)).toList(),
        Output.orderAmong(table.storageKey(), read.columns()),
        0);
  }

  Output probe(Step.Probe probe, double keys) {
    Output all = scan();
    if (plain) {
      return all.with(keys, Costs.plainLookup(all.slots(), keys, keys, all.planes()));
    }
    int keyPlanes = StoredPlanes.of(table, probe.key());
    double seeking = Costs.indexProbe(all.slots(), keys, keyPlanes, StoredPlanes.ofRow(table));
    double scanning = Costs.probeByScan(all.slots(), keys, keyPlanes, all.planes());
    if (seeking < scanning || !probe.paths().contains(Path.SCAN)) {
      return all.with(keys, seeking);
    }
    return keys <= Problem.FEW_SLOTS ? all.with(keys, scanning) : all;
  }

  Output search(Step.Search search, int values, double rowsFound) {
    Output all = scan();
    if (!plain) {
      return all;
    }
    Encoding encoding = table.encodingAt(search.column()).orElseThrow();
    boolean oneEnd = search.sought() == Step.Sought.RANGE && values == 1;
    boolean comparesAll =
        encoding.order() == Encoding.Order.UNSORTED
            || (encoding.order() == Encoding.Order.ROTATED && oneEnd);
    double rows = Math.min(rowsFound, all.slots());
    return all.with(
        rows,
        Costs.dictionarySearch(
            all.slots(),
            search.sought() == Step.Sought.ANY_OF ? values : 1,
            comparesAll ? encoding.entries(all.slots(), all.slots() * DISTINCT_SHARE) : 0,
            StoredPlanes.of(table, search.column()),
            rows,
            all.planes()));
  }

  Output range(Step.Range range, double rowsInRange) {
    Output all = scan();
    double rows = Math.min(rowsInRange, all.slots());
    if (plain) {
      return all.with(rows, Costs.plainLookup(all.slots(), 1, rows, all.planes()));
    }
    int keyPlanes = StoredPlanes.of(table, range.shape().key());
    Function<Path, Double> nanos =
        path ->
            switch (path) {
              case INDEX ->
                  Costs.indexRange(all.slots(), rows, keyPlanes, StoredPlanes.ofRow(table));
              case CONTINUOUS -> Costs.continuousSelect(all.slots(), rows, keyPlanes, all.planes());
              case SCAN -> Costs.compact(all.slots(), rows, all.planes());
            };
    Path best = Collections.min(range.paths(), Comparator.comparing(nanos));
    return best == Path.SCAN ? all : all.with(rows, nanos.apply(best));
  }
}
