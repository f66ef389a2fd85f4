package dev.tacitdb.planner.binding;

import static dev.tacitdb.protocol.SqlType.MAX_DECIMAL_DIGITS;

import dev.tacitdb.planner.relational.Nullability;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.AggregateFunction;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;

/** Expresses one grouping in the engine's aggregates, each of which it computes once. */
final class Aggregation {
  /** No relation has 10^9 slots, so a sum needs at most this many digits more than its terms. */
  private static final int ROW_COUNT_DIGITS = 9;

  private final Aggregate aggregate;
  private final List<Expr> inputs;
  private final List<Step.AggregateCall> calls = new ArrayList<>();

  private Aggregation(Aggregate aggregate, Relation input) {
    this.aggregate = aggregate;
    this.inputs = new ArrayList<>(Relation.references(input.stored()));
  }

  static Relation bind(Aggregate aggregate, Relation input, Steps steps) {
    var aggregation = new Aggregation(aggregate, input);
    List<Integer> keys = aggregate.getGroupSet().asList();
    List<Expr> outputs =
        new ArrayList<>(Relation.references(keys.stream().map(input.stored()::get).toList()));
    aggregate.getAggCallList().forEach(call -> outputs.add(aggregation.value(call)));
    Relation arguments = steps.project(input, List.copyOf(aggregation.inputs));
    Relation groups = steps.aggregate(arguments, List.copyOf(keys), List.copyOf(aggregation.calls));
    return steps.project(groups, outputs);
  }

  private Expr value(AggregateCall call) {
    String name = call.getAggregation().getName();
    if (call.getArgList().isEmpty()) {
      return countRows();
    }
    int column = call.getArgList().get(0);
    Expr argument = inputs.get(column);
    boolean truth = argument.type().equals(SqlType.BOOLEAN);
    Expr result =
        switch (name) {
          case "count" -> count(column, call.isDistinct());
          case "sum" -> sum(column, call.isDistinct());
          case "avg" -> average(column, call.isDistinct());
          case "min" -> truth ? null : oneOf(AggregateFunction.MIN, column);
          case "max" -> truth ? null : oneOf(AggregateFunction.MAX, column);
          case "bool_and", "every" -> truth ? oneOf(AggregateFunction.MIN, column) : null;
          case "bool_or" -> truth ? oneOf(AggregateFunction.MAX, column) : null;
          default -> oneOf(AggregateFunction.ANY_VALUE, column);
        };
    if (result == null) {
      throw Typing.undefined(name, argument);
    }
    return result;
  }

  private Expr countRows() {
    return add(AggregateFunction.COUNT_ROWS, 0, false, SqlType.BIGINT);
  }

  private Expr count(int column, boolean distinct) {
    return distinct || Nullability.isNullable(aggregate.getInput(), column)
        ? add(AggregateFunction.COUNT, column, distinct, SqlType.BIGINT)
        : countRows();
  }

  private Expr sum(int column, boolean distinct) {
    SqlType type = Numbers.number("sum", inputs.get(column)).type();
    SqlType total =
        switch (type.kind()) {
          case SMALLINT, INTEGER -> SqlType.BIGINT;
          case BIGINT -> SqlType.decimal(MAX_DECIMAL_DIGITS, 0);
          case DECIMAL -> Types.decimal(Types.wholeDigits(type) + ROW_COUNT_DIGITS, type.scale());
          default -> type;
        };
    return add(AggregateFunction.SUM, column, distinct, total);
  }

  /** With no rows the sum is NULL, so the count of zero divides nothing. */
  private Expr average(int column, boolean distinct) {
    SqlType type = Numbers.number("avg", inputs.get(column)).type();
    Expr count = count(column, distinct);
    if (type.kind().isFloat()) {
      inputs.add(Typing.convert(inputs.get(column), SqlType.DOUBLE));
      return Numbers.apply(Operator.DIVIDE, sum(inputs.size() - 1, distinct), count);
    }
    int scale = Math.max(type.scale(), Numbers.QUOTIENT_SCALE);
    SqlType mean = Types.decimal(Types.wholeDigits(type), scale);
    return Typing.call(Operator.DIVIDE, mean, sum(column, distinct), count);
  }

  private Expr oneOf(AggregateFunction function, int column) {
    return add(function, column, false, inputs.get(column).type());
  }

  private Expr add(AggregateFunction function, int column, boolean distinct, SqlType type) {
    var call = new Step.AggregateCall(function, column, distinct, type);
    if (!calls.contains(call)) {
      calls.add(call);
    }
    return new Expr.Column(aggregate.getGroupCount() + calls.indexOf(call), type);
  }
}
