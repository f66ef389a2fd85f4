package dev.tacitdb.planner.optimize.logical;

import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Step.AggregateFunction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Narrows the keys of a grouping, since a sort pays twice as much for a key as for a payload. */
final class GroupKeys {
  private static final Comparator<Column> WIDEST_FIRST =
      Comparator.comparing((Column column) -> column.type().words() == 0)
          .thenComparing(column -> column.type().words())
          .reversed();

  private GroupKeys() {}

  /** Turns the keys that others determine into ANY_VALUE calls. One key always stays. */
  static Node dropDependent(Node node) {
    if (!(node instanceof Node.Aggregate aggregate) || aggregate.keys().size() < 2) {
      return node;
    }
    Dependencies dependencies = Dependencies.of(aggregate.input());
    List<Column> keys = aggregate.keys();
    Map<Column, Node.Call> calls = new LinkedHashMap<>(aggregate.calls());
    for (Column key : aggregate.keys().stream().sorted(WIDEST_FIRST).toList()) {
      List<Column> others = new ArrayList<>(keys);
      others.remove(key);
      if (!others.isEmpty() && dependencies.closure(others).contains(key)) {
        keys = others;
        calls.put(key, new Node.Call(AggregateFunction.ANY_VALUE, key, false));
      }
    }
    return new Node.Aggregate(aggregate.input(), keys, calls);
  }
}
