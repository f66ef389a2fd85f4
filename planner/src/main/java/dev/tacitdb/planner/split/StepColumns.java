package dev.tacitdb.planner.split;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepExpressions;
import dev.tacitdb.protocol.plan.StepInputs;
import dev.tacitdb.protocol.plan.StepKind;
import dev.tacitdb.protocol.plan.WindowCall;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How the columns of a step come from those of its inputs. */
public final class StepColumns {
  private StepColumns() {}

  /** Of any step but a table's. The function gives those of an input. */
  public static List<SqlType> types(Step step, IntFunction<List<SqlType>> of) {
    List<Integer> inputs = StepInputs.of(step);
    List<SqlType> input = inputs.isEmpty() ? List.of() : of.apply(inputs.get(0));
    return switch (StepKind.of(step)) {
      case VALUES -> ((Step.Values) step).types();
      case WORKING_TABLE -> ((Step.WorkingTable) step).types();
      case PROJECT -> StepExpressions.of(step).stream().map(Expr::type).toList();
      case ONE_ROW, FILTER, COMPACT, SORT, LIMIT, UNION, RECURSION -> input;
      case AGGREGATE -> {
        var aggregate = (Step.Aggregate) step;
        yield plus(
            aggregate.keys().stream().map(input::get).toList(),
            aggregate.calls().stream().map(Step.AggregateCall::type));
      }
      case WINDOW -> plus(input, ((Step.Window) step).calls().stream().map(WindowCall::type));
      case SERIES -> plus(input, Stream.of(input.get(((Step.Series) step).start())));
      case JOIN -> plus(input, added((Step.Join) step, of.apply(inputs.get(1))));
      case SCAN, PROBE, RANGE, SEARCH -> throw StepKind.misplaced(step);
    };
  }

  private static Stream<SqlType> added(Step.Join join, List<SqlType> right) {
    return switch (join.kind()) {
      case INNER, LEFT, FULL -> join.carry().stream().map(right::get);
      case SEMI, ANTI -> Stream.empty();
      case MARK -> Stream.of(SqlType.BOOLEAN);
    };
  }

  private static <T> List<T> plus(Collection<T> first, Stream<T> more) {
    return Stream.concat(first.stream(), more).toList();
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
    Expressions.columns(StepExpressions.of(step)).forEach(column -> read.add(column.index()));
    read.addAll(
        switch (StepKind.of(step)) {
          case PROJECT -> Set.<Integer>of();
          case AGGREGATE -> read((Step.Aggregate) step);
          case RECURSION -> IntStream.range(0, inputWidth).boxed().toList();
          case WINDOW -> plus(needed, read((Step.Window) step));
          case SERIES -> {
            var series = (Step.Series) step;
            yield plus(
                needed,
                Stream.of(series.start(), series.stop(), series.stride(), series.stride() + 1));
          }
          case SCAN, PROBE, RANGE, SEARCH, VALUES, ONE_ROW, WORKING_TABLE -> needed;
          case FILTER, COMPACT, SORT, LIMIT, JOIN, UNION -> needed;
        });
    read.removeIf(column -> column < 0 || column >= inputWidth);
    return read;
  }

  private static List<Integer> read(Step.Aggregate aggregate) {
    return plus(
        aggregate.keys(), aggregate.calls().stream().flatMap(call -> call.columns().stream()));
  }

  private static Stream<Integer> read(Step.Window window) {
    return Stream.concat(
        plus(window.partition(), window.order().stream().map(Step.SortKey::column)).stream(),
        window.calls().stream().flatMap(call -> call.columns().stream()));
  }
}
