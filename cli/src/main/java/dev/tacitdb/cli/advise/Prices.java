package dev.tacitdb.cli.advise;

import dev.tacitdb.planner.WhatIf;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The time of one pass through a workload, and the space, with any set of items. */
final class Prices {
  /** The server is taken to be restarted this often, with the workload repeating meanwhile. */
  private static final double NANOS_BETWEEN_RESTARTS = 3600e9;

  private final Workload workload;
  private final TableSamples samples;
  private final Set<Integer> keyed = new HashSet<>();
  private final Map<Set<Item>, WhatIf> layouts = new HashMap<>();
  private final List<Map<Set<Item>, Double>> known = new ArrayList<>();
  private final double passes;

  Prices(Workload workload, TableSamples samples) throws SQLException {
    this.workload = workload;
    this.samples = samples;
    for (Workload.Entry entry : workload.entries()) {
      known.add(new HashMap<>());
      workload.present().runs(entry.sql()).forEach(run -> noteKeys(run.plan()));
    }
    passes = Math.max(1, NANOS_BETWEEN_RESTARTS / statementNanos(Set.of()));
  }

  int entries() {
    return known.size();
  }

  double nanos(Collection<Item> items) throws SQLException {
    return statementNanos(items)
        + layout(items).catalog().tables().stream().mapToDouble(t -> upkeep(t).earningNanos()).sum()
            / passes;
  }

  /** Of all the statements of one of the workload's entries. */
  double nanos(int position, Collection<Item> items) throws SQLException {
    Workload.Entry entry = workload.entries().get(position);
    Set<Item> near = new HashSet<>();
    for (Item item : items) {
      if (entry.touches(item.table()) && (items.size() == 1 || matters(position, item))) {
        near.add(item);
      }
    }
    Double nanos = known.get(position).get(near);
    if (nanos == null) {
      nanos = entry.count() * nanos(entry, layout(near));
      known.get(position).put(near, nanos);
    }
    return nanos;
  }

  double bytes(Collection<Item> items) throws SQLException {
    return layout(items).catalog().tables().stream().mapToDouble(t -> upkeep(t).bytes()).sum();
  }

  /** What changes nothing for a statement by itself is taken to change nothing beside others. */
  private boolean matters(int position, Item item) throws SQLException {
    return item.claims().contains(Item.STORAGE)
        || nanos(position, List.of(item)) != nanos(position, List.of());
  }

  private double statementNanos(Collection<Item> items) throws SQLException {
    double sum = 0;
    for (int entry = 0; entry < entries(); entry++) {
      sum += nanos(entry, items);
    }
    return sum;
  }

  private double nanos(Workload.Entry entry, WhatIf layout) throws SQLException {
    double sum = 0;
    for (WhatIf.Run run : layout.runs(entry.sql())) {
      sum += run.forecast().totalNanos();
      if (run.plan().sink() instanceof Plan.Write write) {
        double rows = run.forecast().slots(run.plan().steps().size() - 1);
        sum += upkeep(layout.catalog().table(write.table())).writeNanos(write, rows);
      }
    }
    return sum;
  }

  private WhatIf layout(Collection<Item> items) throws SQLException {
    WhatIf layout = layouts.get(Set.copyOf(items));
    if (layout == null) {
      layout = workload.present();
      for (String ddl :
          items.stream().flatMap(item -> item.ddl().stream()).distinct().sorted().toList()) {
        layout = layout.after(ddl);
      }
      layouts.put(Set.copyOf(items), layout);
    }
    return layout;
  }

  private Upkeep upkeep(Catalog.Table table) {
    return new Upkeep(table, keyed.contains(table.id()), samples);
  }

  private void noteKeys(Plan plan) {
    if (plan.sink() instanceof Plan.Insert insert
        && !workload.present().catalog().table(insert.table()).primaryKey().isEmpty()) {
      keyed.add(insert.table());
    }
    for (Step step : plan.steps()) {
      if (step instanceof Step.Probe
          || (step instanceof Step.Range range && range.paths().contains(Step.Path.INDEX))) {
        keyed.add(((Step.TableRead) step).table());
      }
    }
  }
}
