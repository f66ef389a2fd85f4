package dev.tacitdb.planner.optimize.logical;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr.Column;
import java.util.List;

/** Gives each column of a statement an index of its own. */
public final class ColumnNames {
  private int next;

  public Column fresh(SqlType type) {
    return new Column(next++, type);
  }

  public List<Column> fresh(List<SqlType> types) {
    return types.stream().map(this::fresh).toList();
  }
}
