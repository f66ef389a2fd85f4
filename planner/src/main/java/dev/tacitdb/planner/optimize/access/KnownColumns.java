package dev.tacitdb.planner.optimize.access;

import dev.tacitdb.planner.optimize.logical.Conjuncts;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepOutputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What is known about each column of a plan's steps. */
public final class KnownColumns {
  /**
   * One column.
   *
   * @param fixed the constant that it equals in every live row, if a filter says so
   */
  record Known(SqlType type, Optional<Restriction> fixed) {
    static Known of(SqlType type) {
      return new Known(type, Optional.empty());
    }
  }

  private static final StepOutputs<Known> OUTPUTS = new StepOutputs<>(Known::of, Known::type);

  private final Catalog catalog;
  private final Draft draft;
  private final List<List<Known>> rows = new ArrayList<>();

  public KnownColumns(Draft draft, Catalog catalog) {
    this.catalog = catalog;
    this.draft = draft;
  }

  Known at(int step, int column) {
    while (rows.size() <= step) {
      rows.add(row(draft.get(rows.size())));
    }
    return rows.get(step).get(column);
  }

  private List<Known> row(Step step) {
    List<Known> row = OUTPUTS.of(step, rows::get, catalog);
    return step instanceof Step.Filter filter ? filtered(row, filter.condition()) : row;
  }

  private static List<Known> filtered(List<Known> input, Expr condition) {
    List<Known> row = new ArrayList<>(input);
    for (Expr conjunct : Conjuncts.split(condition)) {
      Restriction.of(conjunct, column -> column)
          .filter(found -> found.side() == Restriction.Side.EQUAL)
          .ifPresent(r -> row.set(r.column(), new Known(row.get(r.column()).type, Optional.of(r))));
    }
    return row;
  }
}
