package dev.tacitdb.planner.optimize.access;

import dev.tacitdb.planner.optimize.logical.Selectivity;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.Path;
import java.util.List;

/** A read of only the rows that a table's own filter may pass. */
sealed interface Offer {
  Step.TableRead read(Step.Scan scan, Draft draft);

  Problem.Access describe(Catalog.Table table);

  record OfKeys(KeyList keys, List<Path> paths) implements Offer {
    @Override
    public Step.TableRead read(Step.Scan scan, Draft draft) {
      return keys.read(scan, paths, draft);
    }

    @Override
    public Problem.Access describe(Catalog.Table table) {
      int keyPlanes = StoredPlanes.of(table, keys.key().columns());
      return new Problem.Access(paths, keys.rows().size(), keyPlanes, 0, true);
    }
  }

  /** It decides if every row in it passes the filter. */
  record OfRange(KeyRange range, boolean decides, int count, List<Path> paths) implements Offer {
    @Override
    public Step.TableRead read(Step.Scan scan, Draft draft) {
      return range.read(scan, count, paths, draft);
    }

    @Override
    public Problem.Access describe(Catalog.Table table) {
      return new Problem.Access(
          paths,
          0,
          StoredPlanes.of(table, range.key().columns()),
          decides ? 0 : Selectivity.ofRange(range.equalities().size(), range.ends().size()),
          range.isSelective());
    }
  }
}
