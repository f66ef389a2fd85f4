package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.optimize.logical.Expressions.substitute;

import dev.tacitdb.planner.operators.WindowCall;
import dev.tacitdb.planner.operators.WindowStep;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.List;

/** A window step in the making. Until it is finished, its results are columns below zero. */
final class WindowDraft {
  private final InputRow row;
  private final List<Integer> partition;
  private final List<Step.SortKey> order = new ArrayList<>();
  private final List<WindowCall> calls = new ArrayList<>();
  private int firstResult;

  /** The order has a key for each of the directions. */
  WindowDraft(Relation rows, List<Expr> partition, List<Expr> keys, List<Step.SortKey> directions) {
    this.row = new InputRow(rows);
    this.partition = partition.stream().map(row::key).distinct().toList();
    directions.forEach(direction -> order.add(row.key(keys.get(order.size()), direction)));
  }

  int column(Expr value) {
    return row.column(value);
  }

  Expr call(
      WindowCall.Function function, List<Expr> arguments, WindowCall.Frame frame, SqlType type) {
    var call = new WindowCall(function, arguments.stream().map(row::column).toList(), frame, type);

    return new Expr.Column(-1 - Positions.in(calls, call), type);
  }

  /** One of the functions that take nothing, and count. */
  Expr ordinal(WindowCall.Function function) {
    return call(function, List.of(), WindowCall.Frame.USUAL, SqlType.BIGINT);
  }

  Relation finish(Steps steps) {
    Relation input = row.computed(steps);
    firstResult = input.stored().size();
    var step = new WindowStep(input.step(), partition, List.copyOf(order), List.copyOf(calls));
    return steps.extend(input, step, calls.stream().map(WindowCall::type).toList());
  }

  /** An expression over the results, as it reads the finished step. */
  Expr placed(Expr value) {
    return substitute(
        value,
        column ->
            column.index() >= 0
                ? column
                : new Expr.Column(firstResult - 1 - column.index(), column.type()));
  }
}
