package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.relational.Nullability;
import dev.tacitdb.planner.shape.OpaqueAggregate;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.AggregateFunction;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;

/** Binds one grouping, and computes each of its folds once. */
final class Aggregation {
  private final InputRow row;
  private final List<Expr> input;
  private final List<Integer> keys = new ArrayList<>();
  private final List<Step.AggregateCall> calls = new ArrayList<>();
  private final List<Expr> outputs = new ArrayList<>();

  /** Of a relation whose step holds its columns. An interval is not its own key. */
  private Aggregation(Relation rows, List<Integer> keyColumns) {
    this.row = new InputRow(rows);
    this.input = Relation.references(rows.stored());
    keyColumns.forEach(column -> keys.add(row.key(input.get(column))));
    for (int column : keyColumns) {
      SqlType type = input.get(column).type();
      outputs.add(
          keys.get(outputs.size()) == column
              ? new Expr.Column(outputs.size(), type)
              : add(new Step.AggregateCall(AggregateFunction.ANY_VALUE, column, false, type)));
    }
  }

  static Relation distinct(Relation rows, Steps steps) {
    return new Aggregation(rows, Relation.ordinals(rows.stored().size())).finish(steps);
  }

  static Relation bind(Aggregate aggregate, Relation rows, Steps steps) {
    var aggregation = new Aggregation(rows, aggregate.getGroupSet().asList());
    aggregate.getAggCallList().forEach(call -> aggregation.bind(call, aggregate.getInput()));
    return aggregation.finish(steps);
  }

  private void bind(AggregateCall call, RelNode source) {
    var written = (OpaqueAggregate) call.getAggregation();
    List<Expr> operands = call.getArgList().stream().map(input::get).toList();
    List<Step.SortKey> order =
        written.order().stream().map(key -> row.key(operands.get(key.column()), key)).toList();
    Aggregates.Folds folds =
        (function, arguments, distinct, type) -> {
          List<Integer> columns = arguments.stream().map(row::column).toList();
          boolean countsRows =
              columns.isEmpty()
                  || (function == AggregateFunction.COUNT
                      && !distinct
                      && columns.get(0) < input.size()
                      && !Nullability.isNullable(source, columns.get(0)));
          return add(
              countsRows
                  ? new Step.AggregateCall(AggregateFunction.COUNT_ROWS, 0, false, type)
                  : new Step.AggregateCall(
                      function,
                      columns.get(0),
                      distinct,
                      type,
                      columns.size() > 1 ? columns.get(1) : Step.AggregateCall.NONE,
                      order));
        };
    outputs.add(
        new Aggregates(folds, call.isDistinct())
            .bind(written.function(), operands.subList(0, operands.size() - order.size())));
  }

  private Expr add(Step.AggregateCall call) {

    return new Expr.Column(keys.size() + Positions.in(calls, call), call.type());
  }

  private Relation finish(Steps steps) {
    Relation groups = steps.aggregate(row.computed(steps), List.copyOf(keys), List.copyOf(calls));
    return steps.project(groups, outputs);
  }
}
