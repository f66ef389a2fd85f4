package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.operators.SeriesStep;
import dev.tacitdb.planner.operators.WindowCall;
import dev.tacitdb.planner.relational.Terms;
import dev.tacitdb.planner.shape.Over;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Computes a projection's window functions, and then its series, in steps below it. Functions with
 * the same partition and order share a step.
 */
final class RowFunctions {
  private record Keys(List<Expr> partition, List<Expr> order, List<Step.SortKey> directions) {}

  private final Steps steps;
  private final Typing typing;
  private final Expressions expressions;
  private Relation rows;
  private List<RexNode> outputs;

  RowFunctions(
      Steps steps, Typing typing, Expressions expressions, Relation rows, List<RexNode> outputs) {
    this.steps = steps;
    this.typing = typing;
    this.expressions = expressions;
    this.rows = rows;
    this.outputs = outputs;
    Map<Keys, List<RexCall>> windows = new LinkedHashMap<>();
    find(Terms::isWindow)
        .forEach(call -> windows.computeIfAbsent(keys(call), added -> new ArrayList<>()).add(call));
    windows.forEach(this::window);
    List<RexCall> series = find(Terms::isSeries);
    if (series.size() > 1) {
      throw Refusal.unsupported("More than one generate_series in a select list");
    }
    series.forEach(this::series);
  }

  /** The input, with a column for each of those functions. */
  Relation rows() {
    return rows;
  }

  /** The projection's expressions, over those columns. */
  List<RexNode> outputs() {
    return outputs;
  }

  private List<RexCall> find(Predicate<RexNode> test) {
    Set<RexCall> found = new LinkedHashSet<>();
    Terms.rewriting(
            node -> {
              if (test.test(node)) {
                found.add((RexCall) node);
              }
              return node;
            })
        .apply(outputs);
    return List.copyOf(found);
  }

  private List<Operand> operands(RexCall call) {
    return call.getOperands().stream().map(node -> expressions.bind(node, rows.columns())).toList();
  }

  private Keys keys(RexCall call) {
    var over = (Over) Terms.meaning(call);
    List<Operand> operands = operands(call);
    return new Keys(
        operands.stream().skip(over.partition()).map(typing::own).toList(),
        over.order().stream().map(key -> typing.own(operands.get(key.column()))).toList(),
        over.order().stream()
            .map(key -> new Step.SortKey(0, key.descending(), key.nullsFirst()))
            .toList());
  }

  private void window(Keys keys, List<RexCall> calls) {
    var window = new WindowDraft(rows, keys.partition, keys.order, keys.directions);
    List<Expr> values = new ArrayList<>();
    for (RexCall call : calls) {
      var over = (Over) Terms.meaning(call);
      List<Operand> operands = operands(call);
      WindowCall.Frame frame = new WindowFrames(typing, window, over, operands).bind();
      values.add(
          new WindowFunctions(
                  typing, window, over.function(), operands.subList(0, over.arguments()), frame)
              .bind());
    }
    replace(window.finish(steps), calls, values.stream().map(window::placed).toList());
  }

  private void series(RexCall call) {
    List<Expr> row = new ArrayList<>(Relation.references(rows.stored()));
    int start = row.size();
    row.addAll(new SeriesArguments(typing).of(operands(call)));
    Relation input = steps.project(rows, row);
    SqlType type = row.get(start).type();
    var step =
        new SeriesStep(input.step(), IntStream.range(start, row.size()).boxed().toList(), type);
    replace(
        steps.extend(input, step, List.of(type)),
        List.of(call),
        List.of(new Expr.Column(input.stored().size(), type)));
  }

  private void replace(Relation extended, List<RexCall> calls, List<Expr> values) {
    int first = rows.columns().size();
    List<Operand> columns = new ArrayList<>(rows.columns());
    columns.addAll(Relation.operands(values));
    rows = new Relation(extended.step(), extended.stored(), columns);
    outputs =
        Terms.rewriting(
                node ->
                    calls.contains(node)
                        ? new RexInputRef(first + calls.indexOf(node), node.getType())
                        : node)
            .apply(outputs);
  }
}
