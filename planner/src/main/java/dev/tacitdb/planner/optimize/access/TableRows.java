package dev.tacitdb.planner.optimize.access;

import dev.tacitdb.planner.optimize.logical.Conjuncts;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A scan, and the steps over it that only drop, move or extend its rows.
 *
 * @param above from the scan upwards: filters, projections, compactions and sorts
 * @param ordinals for each column of the last step, the table's that it is, or {@link #COMPUTED}
 */
record TableRows(Catalog.Table table, Step.Scan scan, List<Step> above, List<Integer> ordinals) {
  static final int COMPUTED = -1;

  static TableRows of(Catalog.Table table, List<Integer> columns) {
    return new TableRows(table, new Step.Scan(table.id(), columns), List.of(), columns);
  }

  /** Of a step over a read of the table, as if that read were a scan. */
  static Optional<TableRows> at(int position, Catalog.Table table, Draft draft) {
    Step step = draft.get(position);
    if (step instanceof Step.TableRead read) {
      return Optional.of(of(table, read.columns()));
    }
    return continuesWith(step)
        ? at(StepInputs.of(step).get(0), table, draft).map(rows -> rows.then(step))
        : Optional.empty();
  }

  private static boolean continuesWith(Step step) {
    return step instanceof Step.Filter
        || step instanceof Step.Project
        || step instanceof Step.Compact
        || step instanceof Step.Sort
        || (step instanceof Step.Union union && union.inputs().size() == 1);
  }

  TableRows then(Step step) {
    List<Step> longer = new ArrayList<>(above);
    longer.add(step);
    return new TableRows(table, scan, longer, ordinalsAfter(step, ordinals));
  }

  static List<Integer> ordinalsAfter(Step step, List<Integer> before) {
    return step instanceof Step.Project project
        ? project.expressions().stream()
            .map(e -> e instanceof Expr.Column column ? before.get(column.index()) : COMPUTED)
            .toList()
        : before;
  }

  /** The table's own filter, which is the one directly over the scan. */
  Optional<Step.Filter> filter() {
    return !above.isEmpty() && above.get(0) instanceof Step.Filter filter
        ? Optional.of(filter)
        : Optional.empty();
  }

  List<Expr> conjuncts() {
    return filter().map(filter -> Conjuncts.split(filter.condition())).orElse(List.of());
  }

  /** Of a part of the filter, by the column's ordinal. */
  Optional<Restriction> restriction(Expr condition) {
    return Restriction.of(condition, scan.columns()::get);
  }

  List<Restriction> restrictions() {
    return conjuncts().stream().flatMap(conjunct -> restriction(conjunct).stream()).toList();
  }

  <T extends Step> List<T> steps(Class<T> kind) {
    return above.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
