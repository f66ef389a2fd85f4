package dev.tacitdb.protocol.plan;

import dev.tacitdb.protocol.Catalog;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Follows <em>veiled</em> columns, whose encodings hide their order or their frequencies, through a
 * plan. What is computed from one is veiled too. The engine has the same rule.
 *
 * <p>A plain operator would <em>unveil</em> one if it sorted, grouped, partitioned, joined or
 * searched by it, or took its distinct values. So would a filter of it, once a row may hold values
 * of several stored ones, and a sweep that reads it and kills rows.
 */
final class Veils {
  /** Of one step's result. */
  private record Row(List<Boolean> veiled, boolean mixesRows) {
    static final Row NONE = new Row(List.of(), false);

    boolean hasAny(Collection<Integer> columns) {
      return columns.stream().anyMatch(veiled::get);
    }

    boolean isRead(Expr expr) {
      return Expr.terms(expr).anyMatch(t -> t instanceof Expr.Column c && veiled.get(c.index()));
    }

    Row plus(Stream<Boolean> more, boolean mixes) {
      return new Row(Stream.concat(veiled.stream(), more).toList(), mixesRows || mixes);
    }
  }

  private final Catalog catalog;
  private final List<Row> rows = new ArrayList<>();

  private Veils(Catalog catalog) {
    this.catalog = catalog;
  }

  /** The positions of the steps that would unveil a column. */
  static List<Integer> unveiling(List<Step> steps, Catalog catalog) {
    var veils = new Veils(catalog);
    List<Integer> found = new ArrayList<>();
    for (Step step : steps) {
      List<Integer> inputs = StepInputs.of(step);
      Row input = inputs.isEmpty() ? Row.NONE : veils.rows.get(inputs.get(0));
      if (veils.unveils(step, input)) {
        found.add(veils.rows.size());
      }
      veils.rows.add(veils.result(step, input));
    }
    return found;
  }

  private boolean unveils(Step step, Row input) {
    return switch (StepKind.of(step)) {
      case PROBE -> input.hasAny(((Step.Probe) step).inputKey());
      case SCAN, RANGE, SEARCH -> input.veiled().contains(true);
      case FILTER -> input.mixesRows() && input.isRead(((Step.Filter) step).condition());
      case SORT ->
          input.hasAny(((Step.Sort) step).keys().stream().map(Step.SortKey::column).toList());
      case SWEEP -> input.hasAny(((Sweep) step).deciding());
      case AGGREGATE -> {
        var aggregate = (Step.Aggregate) step;
        yield input.hasAny(aggregate.keys())
            || aggregate.calls().stream().anyMatch(c -> c.distinct() && input.hasAny(c.columns()));
      }
      case JOIN -> {
        var join = (Step.Join) step;
        yield input.hasAny(join.keys().stream().map(Step.JoinKey::left).toList())
            || rows.get(join.right()).hasAny(join.keys().stream().map(Step.JoinKey::right).toList())
            || pair(join, input).isRead(join.residual());
      }
      case VALUES, ONE_ROW, PROJECT, COMPACT, LIMIT, UNION -> false;
      case RECURSION, WORKING_TABLE -> throw StepKind.misplaced(step);
    };
  }

  private Row result(Step step, Row input) {
    return switch (StepKind.of(step)) {
      case SCAN, PROBE, RANGE, SEARCH -> {
        var read = (Step.TableRead) step;
        yield Row.NONE.plus(
            read.columns().stream().map(catalog.table(read.table())::isVeiled), false);
      }
      case VALUES -> Row.NONE.plus(((Step.Values) step).types().stream().map(type -> false), false);
      case PROJECT ->
          Row.NONE.plus(StepExpressions.of(step).stream().map(input::isRead), input.mixesRows());
      case AGGREGATE -> {
        var aggregate = (Step.Aggregate) step;
        yield Row.NONE
            .plus(aggregate.keys().stream().map(input.veiled()::get), true)
            .plus(aggregate.calls().stream().map(call -> input.hasAny(call.columns())), true);
      }
      case SWEEP ->
          input.plus(
              ((Sweep) step).added().stream().map(added -> input.hasAny(added.sources())), true);
      case JOIN -> joined((Step.Join) step, input);
      case UNION -> union((Step.Union) step, input.veiled().size());
      case ONE_ROW, FILTER, COMPACT, SORT, LIMIT -> input;
      case RECURSION, WORKING_TABLE -> throw StepKind.misplaced(step);
    };
  }

  private Row joined(Step.Join join, Row left) {
    return switch (join.kind()) {
      case INNER, LEFT, FULL -> pair(join, left);
      case SEMI, ANTI -> left;
      case MARK -> left.plus(Stream.of(false), false);
    };
  }

  private Row pair(Step.Join join, Row left) {
    return left.plus(join.carry().stream().map(rows.get(join.right()).veiled()::get), true);
  }

  private Row union(Step.Union union, int width) {
    List<Row> branches = union.inputs().stream().map(rows::get).toList();
    return Row.NONE.plus(
        IntStream.range(0, width)
            .mapToObj(column -> branches.stream().anyMatch(row -> row.veiled().get(column))),
        branches.stream().anyMatch(Row::mixesRows));
  }
}
