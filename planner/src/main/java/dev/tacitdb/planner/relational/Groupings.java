package dev.tacitdb.planner.relational;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.OpaqueAggregate;
import dev.tacitdb.planner.shape.Over;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Restates a grouping in plain aggregates over one set of keys. Several sets become a union, and an
 * aggregate that needs its group in order takes its value from a window function.
 */
final class Groupings {
  /** The others take DISTINCT as it is. */
  private static final Pattern NEEDS_MARKED_REPEATS = Pattern.compile("(stddev|var|co[rv]|regr).*");

  private final Terms terms;
  private final RelNode input;
  private final ImmutableBitSet keys;
  private final List<AggregateCall> calls;

  Groupings(Terms terms, RelNode input, ImmutableBitSet keys, List<AggregateCall> calls) {
    this.terms = terms;
    this.input = input;
    this.keys = keys;
    this.calls = calls;
  }

  /** Gives all the keys, then the calls. */
  RelNode over(List<ImmutableBitSet> sets) {
    checkSize(input, sets.size());
    List<AggregateCall> folds = calls.stream().filter(call -> !isGrouping(call)).toList();
    Function<ImmutableBitSet, RelNode> grouping =
        sets.size() > 1
                && sets.contains(keys)
                && !keys.isEmpty()
                && folds.stream().allMatch(Regrouping::allows)
            ? new Regrouping(terms, input, keys, folds)::by
            : set -> fromRows(set, folds);
    List<RelNode> parts = sets.stream().map(set -> padded(grouping.apply(set), set)).toList();
    return parts.size() == 1 ? parts.get(0) : LogicalUnion.create(parts, true);
  }

  /** The sets share their input, but whatever walks the plan meets it once for each. */
  private static void checkSize(RelNode input, int sets) {
    if (sets > 1 && sets * size(input) > Limits.RELATIONS) {
      throw Refusal.tooComplex("it has too many grouping sets for so large a FROM");
    }
  }

  private static long size(RelNode rel) {
    return 1 + rel.getInputs().stream().mapToLong(Groupings::size).sum();
  }

  private RelNode fromRows(ImmutableBitSet set, List<AggregateCall> folds) {
    var rows = new Rows(set);
    List<AggregateCall> plain = folds.stream().map(rows::plain).toList();
    return LogicalAggregate.create(rows.rel, List.of(), set, null, plain);
  }

  /** With NULLs for the keys outside the set, and the values of GROUPING. */
  private RelNode padded(RelNode groups, ImmutableBitSet set) {
    if (set.equals(keys) && calls.stream().noneMatch(Groupings::isGrouping)) {
      return groups;
    }
    Iterator<RexNode> next = Terms.columns(groups).iterator();
    List<RexNode> row = new ArrayList<>();
    keys.forEach(key -> row.add(set.get(key) ? next.next() : terms.call("null")));
    calls.forEach(call -> row.add(isGrouping(call) ? absentKeys(call, set) : next.next()));
    return Terms.project(groups, row);
  }

  private static boolean isGrouping(AggregateCall call) {
    return call.getAggregation().isName("grouping", true);
  }

  private RexNode absentKeys(AggregateCall grouping, ImmutableBitSet set) {
    int bits = 0;
    for (int key : grouping.getArgList()) {
      if (!keys.get(key)) {
        throw new Refusal(SqlState.GROUPING_ERROR, "GROUPING takes only keys of the GROUP BY");
      }
      bits = 2 * bits + (set.get(key) ? 0 : 1);
    }
    return terms.integer(bits);
  }

  /** The input, with the columns that one set's calls add to it. */
  private final class Rows {
    private final List<RexNode> partition;
    private RelNode rel = input;

    Rows(ImmutableBitSet set) {
      partition = columns(set.asList());
    }

    AggregateCall plain(AggregateCall call) {
      var aggregate = (OpaqueAggregate) call.getAggregation();
      List<RexNode> arguments = columns(call.getArgList());
      String function = aggregate.function();
      if (function.equals("mode")) {
        return terms.aggregateCall("any_value", add(mode(arguments.get(0), aggregate)));
      } else if (function.startsWith("percentile")) {
        var key = new Step.SortKey(1, aggregate.order().get(0).descending(), false);
        return terms.aggregateCall(
            "any_value", add(terms.over(function, arguments, List.of(key), arguments, partition)));
      } else if (!call.isDistinct() || !NEEDS_MARKED_REPEATS.matcher(function).matches()) {
        return call;
      }
      RexNode first =
          terms.over(
              Over.IS_FIRST, List.of(), List.of(), List.of(), Terms.concat(partition, arguments));
      List<Integer> once = new ArrayList<>(call.getArgList());
      once.set(0, add(terms.call("case", first, arguments.get(0), terms.call("null"))));
      return call.withDistinct(false).withArgList(once);
    }

    /** The first value, in the order of how often each occurs. */
    private RexNode mode(RexNode value, OpaqueAggregate aggregate) {
      List<RexNode> one = List.of(value);
      int times = add(terms.over("count", one, List.of(), one, Terms.concat(partition, one)));
      var order =
          List.of(
              new Step.SortKey(0, true, false),
              new Step.SortKey(1, aggregate.order().get(0).descending(), false));
      return terms.over(
          "first_value", one, order, List.of(Terms.columns(rel).get(times), value), partition);
    }

    private int add(RexNode value) {
      rel = Terms.project(rel, Terms.concat(Terms.columns(rel), List.of(value)));
      return Terms.width(rel) - 1;
    }

    private List<RexNode> columns(List<Integer> positions) {
      return positions.stream().map(Terms.columns(input)::get).toList();
    }
  }
}
