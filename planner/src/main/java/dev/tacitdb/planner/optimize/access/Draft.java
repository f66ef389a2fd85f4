package dev.tacitdb.planner.optimize.access;

import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import java.util.List;

/** The steps of a plan in the making. */
public interface Draft {
  int add(Step step);

  Step get(int position);

  /** A step with one row of constants. */
  default int addRow(List<Expr> values) {
    int oneRow = add(new Step.OneRow());
    return values.isEmpty() ? oneRow : add(new Step.Project(oneRow, values));
  }
}
