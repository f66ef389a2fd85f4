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
 * of several stored ones.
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

    boolean orders(List<Step.SortKey> keys) {
      return hasAny(keys.stream().map(Step.SortKey::column).toList());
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
    if (step instanceof Step.Probe probe) {
      return input.hasAny(probe.inputKey());
    } else if (step instanceof Step.TableRead) {
      return input.veiled().contains(true);
    } else if (step instanceof Step.Filter filter) {
      return input.mixesRows() && input.isRead(filter.condition());
    } else if (step instanceof Step.Sort sort) {
      return input.orders(sort.keys());
    } else if (step instanceof Step.Window window) {
      return input.hasAny(window.partition()) || input.orders(window.order());
    } else if (step instanceof Step.Aggregate aggregate) {
      return input.hasAny(aggregate.keys())
          || aggregate.calls().stream().anyMatch(c -> c.distinct() && input.hasAny(c.columns()));
    }
    return step instanceof Step.Join join
        && (input.hasAny(join.keys().stream().map(Step.JoinKey::left).toList())
            || rows.get(join.right()).hasAny(join.keys().stream().map(Step.JoinKey::right).toList())
            || pair(join, input).isRead(join.residual()));
  }

  private Row result(Step step, Row input) {
    if (step instanceof Step.TableRead read) {
      return Row.NONE.plus(
          read.columns().stream().map(catalog.table(read.table())::isVeiled), false);
    } else if (step instanceof Step.Values values) {
      return Row.NONE.plus(values.types().stream().map(type -> false), false);
    } else if (step instanceof Step.Project project) {
      return Row.NONE.plus(project.expressions().stream().map(input::isRead), input.mixesRows());
    } else if (step instanceof Step.Aggregate aggregate) {
      return Row.NONE
          .plus(aggregate.keys().stream().map(input.veiled()::get), true)
          .plus(aggregate.calls().stream().map(call -> input.hasAny(call.columns())), true);
    } else if (step instanceof Step.Window window) {
      return input.plus(window.calls().stream().map(call -> input.hasAny(call.columns())), true);
    } else if (step instanceof Step.Join join) {
      return switch (join.kind()) {
        case INNER, LEFT, FULL -> pair(join, input);
        case SEMI, ANTI -> input;
        case MARK -> input.plus(Stream.of(false), false);
      };
    }
    return step instanceof Step.Union union ? union(union, input.veiled().size()) : input;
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
