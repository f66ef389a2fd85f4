package dev.tacitdb.planner.optimize.forecast;

import dev.tacitdb.planner.optimize.approve.Widths;
import dev.tacitdb.planner.optimize.cost.Costs;
import dev.tacitdb.protocol.plan.Expr;
import java.util.List;

/**
 * The expected result of one step, and that step's own time.
 *
 * @param widths the planes of each column
 * @param order the columns by which it is sorted, ascending
 */
record Output(double slots, List<Integer> widths, List<Integer> order, double nanos) {
  Output with(double newSlots, double newNanos) {
    return new Output(newSlots, widths, order, newNanos);
  }

  int planes() {
    return widths.stream().mapToInt(Integer::intValue).sum();
  }

  int planes(List<Integer> columns) {
    return columns.stream().mapToInt(widths::get).sum();
  }

  int work(List<Expr> exprs) {
    return Widths.work(exprs, column -> widths.get(column.index()));
  }

  Costs.Side side(List<Integer> keys) {
    return new Costs.Side(
        slots, order.size() >= keys.size() && order.subList(0, keys.size()).containsAll(keys));
  }

  /** What is left of an order among these columns, by their new positions. */
  static List<Integer> orderAmong(List<Integer> order, List<Integer> columns) {
    return order.stream().takeWhile(columns::contains).map(columns::indexOf).toList();
  }
}
