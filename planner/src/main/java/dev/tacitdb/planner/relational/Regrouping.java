package dev.tacitdb.planner.relational;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Computes a grouping from the groups of a finer one, where all its aggregates allow that. The rows
 * of a ROLLUP or a CUBE are then joined and sorted once, and only their groups once for each set.
 */
final class Regrouping {
  /** For each aggregate, the one that merges its results. A total keeps its terms' type. */
  private static final Map<String, String> MERGES =
      Map.of(
          "count",
          "total",
          "sum",
          "total",
          "avg",
          "total",
          "min",
          "min",
          "max",
          "max",
          "bool_and",
          "bool_and",
          "every",
          "every",
          "bool_or",
          "bool_or",
          "bit_and",
          "bit_and",
          "bit_or",
          "bit_or");

  private final ImmutableBitSet keys;
  private final List<AggregateCall> merges = new ArrayList<>();
  private final RelNode finest;

  static boolean allows(AggregateCall call) {
    return !call.isDistinct() && MERGES.containsKey(call.getAggregation().getName());
  }

  Regrouping(Terms terms, RelNode input, ImmutableBitSet keys, List<AggregateCall> calls) {
    this.keys = keys;
    List<AggregateCall> parts = new ArrayList<>();
    for (AggregateCall call : calls) {
      String function = call.getAggregation().getName();
      int column = keys.cardinality() + parts.size();
      if (function.equals("avg")) {
        parts.add(terms.aggregateCall("sum for avg", call.getArgList().get(0)));
        parts.add(terms.aggregateCall("count", call.getArgList().get(0)));
        merges.add(terms.aggregateCall("avg of totals", column, column + 1));
      } else {
        parts.add(call);
        merges.add(terms.aggregateCall(Objects.requireNonNull(MERGES.get(function)), column));
      }
    }
    finest = LogicalAggregate.create(input, List.of(), keys, null, parts);
  }

  /** Gives the set's keys, then the calls. A count of no groups is NULL. */
  RelNode by(ImmutableBitSet set) {
    var positions = ImmutableBitSet.of(set.asList().stream().map(keys::indexOf).toList());
    return LogicalAggregate.create(finest, List.of(), positions, null, merges);
  }
}
