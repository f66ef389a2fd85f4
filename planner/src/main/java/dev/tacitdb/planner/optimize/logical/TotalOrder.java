package dev.tacitdb.planner.optimize.logical;

import dev.tacitdb.protocol.plan.Expr.Column;
import java.util.ArrayList;
import java.util.List;

/** Orders in which only rows that look the same tie, so that every plan gives the same rows. */
final class TotalOrder {
  private TotalOrder() {}

  /** The keys, and then as few of the other columns as are known to do. */
  static List<Node.SortKey> of(Query rows, List<Node.SortKey> keys) {
    List<Node.SortKey> order = new ArrayList<>(keys);
    List<Column> known = keys.stream().map(Node.SortKey::column).toList();
    // An index has the table's key last, and is read in one direction.
    boolean descending = !keys.isEmpty() && keys.get(keys.size() - 1).descending();
    Dependencies.of(rows.root())
        .tieBreakers(known, Expressions.columns(rows.outputs()), rows.root().columns())
        .forEach(column -> order.add(new Node.SortKey(column, descending, descending)));
    return order;
  }

  /** The input of a limit or a window, sorted so that the step's own order leaves no choice. */
  static Node under(Query rows, List<Column> partition, List<Node.SortKey> order) {
    List<Node.SortKey> keys = new ArrayList<>();
    partition.forEach(column -> keys.add(new Node.SortKey(column, false, false)));
    keys.addAll(order);
    if (keys.isEmpty() && isSettled(rows.root())) {
      return rows.root();
    }
    List<Node.SortKey> total = of(rows, keys);
    return total.equals(keys) ? rows.root() : new Node.Sort(rows.root(), total);
  }

  /** A sort below a step that is read twice is read twice too, and so is total. */
  private static boolean isSettled(Node node) {
    return node instanceof Node.Sort
        || (!(node instanceof Node.Join
                || node instanceof Node.Aggregate
                || node instanceof Node.Window)
            && node.inputs().stream().allMatch(TotalOrder::isSettled));
  }
}
