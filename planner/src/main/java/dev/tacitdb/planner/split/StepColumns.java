package dev.tacitdb.planner.split;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import dev.tacitdb.protocol.plan.WindowCall;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** How the columns of a step come from those of its inputs. */
public final class StepColumns {
  private StepColumns() {}

  /** Of any step but a table's. The function gives those of an input. */
  public static List<SqlType> types(Step step, IntFunction<List<SqlType>> of) {
    if (step instanceof Step.Values values) {
      return values.types();
    } else if (step instanceof Step.WorkingTable table) {
      return table.types();
    } else if (step instanceof Step.Project project) {
      return project.expressions().stream().map(Expr::type).toList();
    } else if (step instanceof Step.OneRow) {
      return List.of();
    }
    List<SqlType> input = of.apply(StepInputs.of(step).get(0));
    List<SqlType> types = new ArrayList<>(input);
    if (step instanceof Step.Aggregate aggregate) {
      types.clear();
      aggregate.keys().forEach(key -> types.add(input.get(key)));
      aggregate.calls().forEach(call -> types.add(call.type()));
    } else if (step instanceof Step.Window window) {
      window.calls().forEach(call -> types.add(call.type()));
    } else if (step instanceof Step.Series series) {
      types.add(input.get(series.start()));
    } else if (step instanceof Step.Join join && join.kind() == Step.JoinKind.MARK) {
      types.add(SqlType.BOOLEAN);
    } else if (step instanceof Step.Join join && !join.kind().onlyTests()) {
      join.carry().forEach(column -> types.add(of.apply(join.right()).get(column)));
    }
    return types;
  }

  /** The input's column that may be filtered in place of one of the step's. */
  static OptionalInt filterable(Step step, int column, int inputWidth) {
    if (step instanceof Step.Aggregate aggregate && column < aggregate.keys().size()) {
      return OptionalInt.of(aggregate.keys().get(column));
    }
    boolean passes =
        step instanceof Step.Union
            || (step instanceof Step.Series && column < inputWidth)
            || (step instanceof Step.Window window && window.partition().contains(column));
    return passes ? OptionalInt.of(column) : OptionalInt.empty();
  }

  /** The columns of its inputs from which a step, other than a join, makes the needed ones. */
  static Set<Integer> read(Step step, Set<Integer> needed, int inputWidth) {
    Set<Integer> read = new HashSet<>();
    Expressions.columns(Needs.expressions(step)).forEach(column -> read.add(column.index()));
    if (step instanceof Step.Aggregate aggregate) {
      read.addAll(aggregate.keys());
      for (Step.AggregateCall call : aggregate.calls()) {
        read.add(call.function() == Step.AggregateFunction.COUNT_ROWS ? -1 : call.column());
        read.add(call.second());
        call.order().forEach(key -> read.add(key.column()));
      }
    } else if (step instanceof Step.Recursion) {
      IntStream.range(0, inputWidth).forEach(read::add);
    } else if (!(step instanceof Step.Project)) {
      read.addAll(needed);
    }
    if (step instanceof Step.Window window) {
      read.addAll(window.partition());
      window.order().forEach(key -> read.add(key.column()));
      window.calls().stream().map(WindowCall::columns).forEach(read::addAll);
    } else if (step instanceof Step.Series series) {
      read.addAll(List.of(series.start(), series.stop(), series.stride(), series.stride() + 1));
    }
    read.removeIf(column -> column < 0 || column >= inputWidth);
    return read;
  }
}
