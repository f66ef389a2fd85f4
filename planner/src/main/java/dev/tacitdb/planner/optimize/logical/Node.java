package dev.tacitdb.planner.optimize.logical;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.AggregateFunction;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import dev.tacitdb.protocol.plan.WindowCall;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A logical operator. Here a column's index names it throughout the statement instead of giving its
 * position, so operators and expressions can move without being renumbered.
 */
public sealed interface Node {
  /** Pairs each column with its ordinal in the table. */
  record Scan(Catalog.Table table, String alias, List<Column> outputs, List<Integer> ordinals)
      implements Node {
    /** One of its columns, with its ordinal for its index. */
    public Column byOrdinal(Column column) {
      return new Column(ordinals.get(outputs.indexOf(column)), column.type());
    }
  }

  /** A Values or OneRow step. */
  record Source(Step step, List<Column> outputs) implements Node {}

  /** Each conjunct sees only the rows for which those before it are TRUE. */
  record Filter(Node input, List<Expr> conjuncts) implements Node {}

  /** Adds columns to those of its input. */
  record Extend(Node input, Map<Column, Expr> computed) implements Node {}

  record Sort(Node input, List<SortKey> keys) implements Node {}

  record SortKey(Column column, boolean descending, boolean nullsFirst) {
    public static List<Step.SortKey> at(List<SortKey> keys, ToIntFunction<Column> position) {
      return keys.stream()
          .map(
              key ->
                  new Step.SortKey(position.applyAsInt(key.column), key.descending, key.nullsFirst))
          .toList();
    }
  }

  record Limit(Node input, int offset, int count) implements Node {}

  record Aggregate(Node input, List<Column> keys, Map<Column, Call> calls) implements Node {}

  record Call(
      AggregateFunction function,
      @Nullable Column argument,
      boolean distinct,
      @Nullable Column second) {
    public Call(AggregateFunction function, @Nullable Column argument, boolean distinct) {
      this(function, argument, distinct, null);
    }

    /** All that it reads. */
    public List<Column> columns() {
      return Stream.of(argument, second).filter(Objects::nonNull).toList();
    }

    public Step.AggregateCall at(ToIntFunction<Column> position, SqlType type) {
      return new Step.AggregateCall(
          function,
          argument == null ? 0 : position.applyAsInt(argument),
          distinct,
          type,
          second == null ? Step.AggregateCall.NONE : position.applyAsInt(second),
          List.of());
    }
  }

  /** Adds columns to those of its input. */
  record Window(Node input, List<Column> partition, List<SortKey> order, Map<Column, Over> calls)
      implements Node {
    public Step.Window at(int inputStep, ToIntFunction<Column> position) {
      return new Step.Window(
          inputStep,
          partition.stream().map(position::applyAsInt).toList(),
          SortKey.at(order, position),
          calls.values().stream()
              .map(over -> over.call.mapColumns(i -> position.applyAsInt(over.columns.get(i))))
              .toList());
    }
  }

  /** A call that names its columns by their places among these. */
  record Over(WindowCall call, List<Column> columns) {}

  /** Only a MARK join has a {@code mark}. The residual is a list of conjuncts. */
  record Join(
      JoinKind kind,
      Node left,
      Node right,
      List<Key> keys,
      List<Expr> residual,
      @Nullable Column mark)
      implements Node {
    public Join withInputs(Node newLeft, Node newRight) {
      return new Join(kind, newLeft, newRight, keys, residual, mark);
    }

    public List<Column> rightKeys() {
      return keys.stream().map(Key::right).toList();
    }

    /** Whether the right side's columns are in the result. */
    public boolean yieldsRight() {
      return kind == JoinKind.INNER || kind == JoinKind.LEFT || kind == JoinKind.FULL;
    }
  }

  record Key(Column left, Column right, boolean nullsEqual) {}

  record Union(List<Branch> branches, List<Column> outputs) implements Node {}

  /** One input of a union, and its column for each of the union's. */
  record Branch(Node input, List<Column> columns) {}

  /**
   * Rows that are made once for all the nodes with this id, whose inputs are copies of each other.
   * No rewrite may carry anything across it.
   *
   * @param outputs in the same order in each copy
   */
  record Shared(Node input, int id, List<Column> outputs) implements Node {}

  static Node filter(Node input, List<Expr> conjuncts) {
    return conjuncts.isEmpty() ? input : new Filter(input, conjuncts);
  }

  static Node extend(Node input, Map<Column, Expr> computed) {
    return computed.isEmpty() ? input : new Extend(input, computed);
  }

  /** The columns of the result, in a set that the caller may change. */
  default Set<Column> columns() {
    Set<Column> columns = new HashSet<>();
    addColumns(columns);
    return columns;
  }

  private void addColumns(Set<Column> columns) {
    if (this instanceof Scan scan) {
      columns.addAll(scan.outputs());
    } else if (this instanceof Source source) {
      columns.addAll(source.outputs());
    } else if (this instanceof Union union) {
      columns.addAll(union.outputs());
    } else if (this instanceof Shared shared) {
      columns.addAll(shared.outputs());
    } else if (this instanceof Aggregate aggregate) {
      columns.addAll(aggregate.keys());
      columns.addAll(aggregate.calls().keySet());
    } else {
      inputs().get(0).addColumns(columns);
      if (this instanceof Extend extend) {
        columns.addAll(extend.computed().keySet());
      } else if (this instanceof Window window) {
        columns.addAll(window.calls().keySet());
      } else if (this instanceof Join join && join.yieldsRight()) {
        join.right().addColumns(columns);
      } else if (this instanceof Join join && join.mark() != null) {
        columns.add(join.mark());
      }
    }
  }

  default List<Node> inputs() {
    if (this instanceof Filter filter) {
      return List.of(filter.input());
    } else if (this instanceof Extend extend) {
      return List.of(extend.input());
    } else if (this instanceof Sort sort) {
      return List.of(sort.input());
    } else if (this instanceof Limit limit) {
      return List.of(limit.input());
    } else if (this instanceof Shared shared) {
      return List.of(shared.input());
    } else if (this instanceof Aggregate aggregate) {
      return List.of(aggregate.input());
    } else if (this instanceof Window window) {
      return List.of(window.input());
    } else if (this instanceof Join join) {
      return List.of(join.left(), join.right());
    } else if (this instanceof Union union) {
      return union.branches().stream().map(Branch::input).toList();
    }
    return List.of();
  }

  /** This operator over what {@code rewrite} makes of each input. */
  default Node mapInputs(UnaryOperator<Node> rewrite) {
    if (this instanceof Filter filter) {
      return new Filter(rewrite.apply(filter.input()), filter.conjuncts());
    } else if (this instanceof Extend extend) {
      return new Extend(rewrite.apply(extend.input()), extend.computed());
    } else if (this instanceof Sort sort) {
      return new Sort(rewrite.apply(sort.input()), sort.keys());
    } else if (this instanceof Limit limit) {
      return new Limit(rewrite.apply(limit.input()), limit.offset(), limit.count());
    } else if (this instanceof Shared shared) {
      return new Shared(rewrite.apply(shared.input()), shared.id(), shared.outputs());
    } else if (this instanceof Aggregate aggregate) {
      return new Aggregate(rewrite.apply(aggregate.input()), aggregate.keys(), aggregate.calls());
    } else if (this instanceof Window w) {
      return new Window(rewrite.apply(w.input()), w.partition(), w.order(), w.calls());
    } else if (this instanceof Join join) {
      return join.withInputs(rewrite.apply(join.left()), rewrite.apply(join.right()));
    } else if (this instanceof Union union) {
      return new Union(
          union.branches().stream()
              .map(branch -> new Branch(rewrite.apply(branch.input()), branch.columns()))
              .toList(),
          union.outputs());
    }
    return this;
  }

  /** Applies a rewrite to every operator, inputs first. */
  default Node rewrite(UnaryOperator<Node> rule) {
    return rule.apply(mapInputs(input -> input.rewrite(rule)));
  }
}
