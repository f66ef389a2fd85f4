package dev.tacitdb.planner.split;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.planner.optimize.logical.Query;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.AggregateFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Has the engine group by the columns that the driver's keys and filters read, so that the driver
 * only adds up subtotals. That shows the number of those groups, so it is kept for tables with more
 * slots than the driver may fetch.
 */
record Subtotals(Trees trees, TreeWriter writer, long maxClientRows) {
  /**
   * What takes a grouping's place.
   *
   * @param rows gives the keys, then a subtotal for each call
   */
  record Regrouping(Query rows, List<Step.AggregateCall> calls) {}

  Optional<Regrouping> of(Step.Aggregate grouping, Query input) {
    List<Expr> outputs =
        new ArrayList<>(grouping.keys().stream().map(input.outputs()::get).toList());
    Set<Column> read = Expressions.columns(outputs);
    Node foot = input.root();
    boolean filtered = false;
    while (!trees.fitsEngine(foot)
        && (foot instanceof Node.Filter || foot instanceof Node.Extend)) {
      read = Trees.read(foot, read);
      filtered |= foot instanceof Node.Filter;
      foot = foot.inputs().get(0);
    }
    if (!trees.isFetch(foot)) {
      return Optional.empty();
    }
    Flow rows = writer.whole(foot, foot.columns());
    if (trees.draft().largestTable(rows.step()) <= maxClientRows) {
      return Optional.empty();
    }
    List<Column> row = new ArrayList<>(rows.columns().stream().filter(read::contains).toList());
    List<Integer> keys = row.stream().map(rows::position).toList();
    if (keys.isEmpty()) {
      // With no keys, the engine would give a row where there were none.
      return Optional.empty();
    }
    List<Step.AggregateCall> partial = new ArrayList<>();
    List<Step.AggregateCall> total = new ArrayList<>();
    for (Step.AggregateCall call : grouping.calls()) {
      int argument =
          call.function() == AggregateFunction.COUNT_ROWS
              ? 0
              : rows.columns().indexOf(input.outputs().get(call.column()));
      if (argument < 0 || !addsUp(call, filtered)) {
        return Optional.empty();
      }
      partial.add(new Step.AggregateCall(call.function(), argument, false, call.type()));
      total.add(new Step.AggregateCall(total(call), outputs.size(), false, call.type()));
      row.add(trees.names().fresh(call.type()));
      outputs.add(row.get(row.size() - 1));
    }
    int step =
        trees.draft().add(new Step.Aggregate(rows.step(), keys, partial, Step.Grouping.SORT));
    Node root = Trees.replaced(input.root(), foot, trees.leaf(step, row));
    return Optional.of(new Regrouping(new Query(root, outputs), total));
  }

  /** A sum of floats could overflow in a group that the driver's filter goes on to drop. */
  private static boolean addsUp(Step.AggregateCall call, boolean filtered) {
    return !call.distinct()
        && switch (call.function()) {
          case SUM -> !filtered || !call.type().kind().isFloat();
          case CO_MOMENT, STRING_AGG -> false;
          default -> true;
        };
  }

  private static AggregateFunction total(Step.AggregateCall call) {
    return isCount(call) ? AggregateFunction.SUM : call.function();
  }

  private static boolean isCount(Step.AggregateCall call) {
    return call.function() == AggregateFunction.COUNT_ROWS
        || call.function() == AggregateFunction.COUNT;
  }

  /** The step that gives the grouping's own rows, from that which gives the regrouping's. */
  int addUp(Step.Aggregate grouping, Regrouping regrouping, int subtotals) {
    Draft draft = trees.draft();
    int keyCount = grouping.keys().size();
    List<Integer> keys = IntStream.range(0, keyCount).boxed().toList();
    int totals =
        draft.add(new Step.Aggregate(subtotals, keys, regrouping.calls(), Step.Grouping.SORT));
    List<Expr> row = new ArrayList<>(draft.columns(totals));
    for (int i = keyCount; i < row.size(); i++) {
      if (isCount(grouping.calls().get(i - keyCount))) {
        List<Expr> options = List.of(row.get(i), new Expr.Constant(0, SqlType.BIGINT));
        row.set(i, new Expr.Call(Operator.COALESCE, options, SqlType.BIGINT));
      }
    }
    return draft.project(totals, row);
  }
}
