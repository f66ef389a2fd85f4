package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The rows of a step, and where in them each named column is.
 *
 * @param positions by the column's number. Columns that a join has equated share one
 */
record Flow(int step, List<SqlType> types, Map<Integer, Integer> positions) {
  static Flow of(int step, List<Column> columns) {
    Map<Integer, Integer> positions = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      positions.put(columns.get(i).index(), i);
    }
    return new Flow(step, columns.stream().map(Column::type).toList(), positions);
  }

  /** The same row, as another step yields it. */
  Flow at(int otherStep) {
    return new Flow(otherStep, types, positions);
  }

  /** The same row and further columns, as another step yields them. */
  Flow plus(int otherStep, Collection<Column> added) {
    var longer = new Flow(otherStep, new ArrayList<>(types), new HashMap<>(positions));
    for (Column column : added) {
      longer.positions.put(column.index(), longer.types.size());
      longer.types.add(column.type());
    }
    return longer;
  }

  /** Those of the old columns that it has, each under the new name in its place. */
  Flow renamed(List<Column> old, List<Column> names) {
    Map<Integer, Integer> moved = new HashMap<>();
    for (int i = 0; i < old.size(); i++) {
      if (positions.containsKey(old.get(i).index())) {
        moved.put(names.get(i).index(), position(old.get(i)));
      }
    }
    return new Flow(step, types, moved);
  }

  int position(Column column) {
    return position(column.index());
  }

  int position(int column) {
    return Objects.requireNonNull(positions.get(column));
  }

  /** The expression with positions in place of names. */
  Expr resolve(Expr expr) {
    return Expressions.substitute(expr, column -> columnAt(position(column.index())));
  }

  Expr columnAt(int position) {
    return new Column(position, types.get(position));
  }
}
