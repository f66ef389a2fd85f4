package dev.tacitdb.planner.binding;

import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.List;

/** A relation's columns, and the further ones that the step above it needs. */
final class InputRow {
  private final Relation rows;
  private final List<Expr> columns;

  InputRow(Relation rows) {
    this.rows = rows;
    this.columns = new ArrayList<>(Relation.references(rows.stored()));
  }

  /** The position that holds a value. */
  int column(Expr value) {
    return Positions.in(columns, value);
  }

  /** Likewise, for what the value is ordered or grouped by. */
  int key(Expr value) {
    return column(Intervals.key(value));
  }

  Step.SortKey key(Expr value, Step.SortKey direction) {
    return new Step.SortKey(key(value), direction.descending(), direction.nullsFirst());
  }

  /** The query sees the same columns as before. */
  Relation computed(Steps steps) {
    Relation longer = steps.project(rows, List.copyOf(columns));
    return new Relation(longer.step(), longer.stored(), rows.columns());
  }
}
