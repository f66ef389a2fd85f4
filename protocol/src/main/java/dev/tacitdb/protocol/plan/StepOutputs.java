package dev.tacitdb.protocol.plan;

import static java.util.function.Function.identity;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Follows a fact about each column, such as its type, from a step's inputs to its output. A column
 * keeps its fact as long as all its values come from one column of an input.
 *
 * @param fresh the fact about any other column, of which only the type is known
 */
public record StepOutputs<T>(Function<SqlType, T> fresh, Function<T, SqlType> typeOf) {
  public static final StepOutputs<SqlType> TYPES = new StepOutputs<>(identity(), identity());

  /** The function gives the facts of an input, by its position in the plan. */
  public List<T> of(Step step, IntFunction<List<T>> inputs, Catalog catalog) {
    return step instanceof Step.TableRead read
        ? plus(List.of(), read.columns().stream().map(catalog.table(read.table())::typeAt))
        : of(step, inputs);
  }

  /** For a step that reads no table. */
  public List<T> of(Step step, IntFunction<List<T>> inputs) {
    List<T> input = StepInputs.of(step).stream().findFirst().map(inputs::apply).orElse(List.of());
    return switch (StepKind.of(step)) {
      case VALUES -> plus(List.of(), ((Step.Values) step).types().stream());
      case WORKING_TABLE -> plus(List.of(), ((Step.WorkingTable) step).types().stream());
      case PROJECT ->
          StepExpressions.of(step).stream()
              .map(e -> e instanceof Expr.Column c ? input.get(c.index()) : fresh.apply(e.type()))
              .toList();
      case ONE_ROW, FILTER, COMPACT, SORT, LIMIT -> input;
      case UNION, RECURSION -> mixed(input);
      case AGGREGATE -> {
        var aggregate = (Step.Aggregate) step;
        yield plus(
            aggregate.keys().stream().map(input::get).toList(),
            aggregate.calls().stream().map(Step.AggregateCall::type));
      }
      case SWEEP -> plus(input, ((Sweep) step).added().stream().map(Sweep.Added::type));
      case JOIN -> joined((Step.Join) step, input, inputs.apply(((Step.Join) step).right()));
      case SCAN, PROBE, RANGE, SEARCH -> throw StepKind.misplaced(step);
    };
  }

  /** An outer join mixes NULLs into a side. */
  private List<T> joined(Step.Join join, List<T> left, List<T> right) {
    Stream<T> carried = join.carry().stream().map(right::get);
    return switch (join.kind()) {
      case INNER -> Stream.concat(left.stream(), carried).toList();
      case LEFT -> plus(left, carried.map(typeOf));
      case FULL -> plus(mixed(left), carried.map(typeOf));
      case MARK -> plus(left, Stream.of(SqlType.BOOLEAN));
      case SEMI, ANTI -> left;
    };
  }

  private List<T> mixed(List<T> row) {
    return plus(List.of(), row.stream().map(typeOf));
  }

  private List<T> plus(List<T> kept, Stream<SqlType> added) {
    return Stream.concat(kept.stream(), added.map(fresh)).toList();
  }
}
