package dev.tacitdb.planner.optimize.logical;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.AggregateFunction;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A logical operator. Here a column's index names it throughout the statement instead of giving its
 * position, so operators and expressions can move without being renumbered.
 */
public sealed interface Node {
  List<Node> inputs();

  /** This operator over what {@code rewrite} makes of each input. */
  Node mapInputs(UnaryOperator<Node> rewrite);

  /** The columns that it uses itself, and does not just pass on. */
  Collection<Column> reads();

  /** Adds the columns of its result. */
  void addColumns(Set<Column> columns);

  /** Without the results that are not needed, where that saves work. */
  default Node pruned(Set<Column> needed) {
    return this;
  }

  /** An operator with no input. */
  sealed interface Leaf extends Node {
    List<Column> outputs();

    @Override
    default List<Node> inputs() {
      return List.of();
    }

    @Override
    default Node mapInputs(UnaryOperator<Node> rewrite) {
      return this;
    }

    @Override
    default Collection<Column> reads() {
      return List.of();
    }

    @Override
    default void addColumns(Set<Column> columns) {
      columns.addAll(outputs());
    }
  }

  /** An operator with one input, whose columns it passes on unless it says otherwise. */
  sealed interface Unary extends Node {
    Node input();

    Node over(Node other);

    @Override
    default List<Node> inputs() {
      return List.of(input());
    }

    @Override
    default Node mapInputs(UnaryOperator<Node> rewrite) {
      return over(rewrite.apply(input()));
    }

    @Override
    default void addColumns(Set<Column> columns) {
      input().addColumns(columns);
    }
  }

  /** Pairs each column with its ordinal in the table. */
  record Scan(Catalog.Table table, String alias, List<Column> outputs, List<Integer> ordinals)
      implements Leaf {
    @Override
    public Node pruned(Set<Column> needed) {
      return new Scan(
          table, alias, select(outputs, outputs, needed), select(ordinals, outputs, needed));
    }

    /** One of its columns, with its ordinal for its index. */
    public Column byOrdinal(Column column) {
      return new Column(ordinals.get(outputs.indexOf(column)), column.type());
    }
  }

  /** A Values or OneRow step. */
  record Source(Step step, List<Column> outputs) implements Leaf {}

  /** Each conjunct sees only the rows for which those before it are TRUE. */
  record Filter(Node input, List<Expr> conjuncts) implements Unary {
    @Override
    public Node over(Node other) {
      return new Filter(other, conjuncts);
    }

    @Override
    public Collection<Column> reads() {
      return Expressions.columns(conjuncts);
    }
  }

  /** Adds columns to those of its input. */
  record Extend(Node input, Map<Column, Expr> computed) implements Unary {
    @Override
    public Node over(Node other) {
      return new Extend(other, computed);
    }

    @Override
    public Collection<Column> reads() {
      return Expressions.columns(computed.values());
    }

    @Override
    public void addColumns(Set<Column> columns) {
      input.addColumns(columns);
      columns.addAll(computed.keySet());
    }

    @Override
    public Node pruned(Set<Column> needed) {
      return new Extend(input, retain(computed, needed));
    }
  }

  record Sort(Node input, List<SortKey> keys) implements Unary {
    @Override
    public Node over(Node other) {
      return new Sort(other, keys);
    }

    @Override
    public Collection<Column> reads() {
      return keys.stream().map(SortKey::column).toList();
    }
  }

  record SortKey(Column column, boolean descending, boolean nullsFirst) {
    public static List<Step.SortKey> at(List<SortKey> keys, ToIntFunction<Column> position) {
      return keys.stream()
          .map(
              key ->
                  new Step.SortKey(position.applyAsInt(key.column), key.descending, key.nullsFirst))
          .toList();
    }
  }

  record Limit(Node input, int offset, int count) implements Unary {
    @Override
    public Node over(Node other) {
      return new Limit(other, offset, count);
    }

    @Override
    public Collection<Column> reads() {
      return List.of();
    }
  }

  record Aggregate(Node input, List<Column> keys, Map<Column, Call> calls) implements Unary {
    @Override
    public Node over(Node other) {
      return new Aggregate(other, keys, calls);
    }

    @Override
    public Collection<Column> reads() {
      List<Column> read = new ArrayList<>(keys);
      calls.values().forEach(call -> read.addAll(call.columns()));
      return read;
    }

    @Override
    public void addColumns(Set<Column> columns) {
      columns.addAll(keys);
      columns.addAll(calls.keySet());
    }

    @Override
    public Node pruned(Set<Column> needed) {
      return new Aggregate(input, keys, retain(calls, needed));
    }
  }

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

  /**
   * Adds columns to those of its input.
   *
   * @param sweep names a column by its place among the {@code operands}
   */
  record Swept(Node input, Sweep sweep, List<Column> operands, List<Column> added)
      implements Unary {
    @Override
    public Node over(Node other) {
      return new Swept(other, sweep, operands, added);
    }

    @Override
    public Collection<Column> reads() {
      return named(sweep.columns());
    }

    @Override
    public void addColumns(Set<Column> columns) {
      input.addColumns(columns);
      columns.addAll(added);
    }

    @Override
    public Node pruned(Set<Column> needed) {
      Sweep fewer = sweep.adding(place -> needed.contains(added.get(place)));
      return fewer.equals(sweep)
          ? this
          : new Swept(input, fewer, operands, select(added, added, needed));
    }

    public List<Column> named(List<Integer> places) {
      return places.stream().map(operands::get).toList();
    }

    /** Whether a conjunct over its input's columns may move below it. */
    boolean letsPass(Expr conjunct) {
      Set<Column> read = Expressions.columns(conjunct);
      boolean canFault = Expressions.canFault(conjunct);
      return read.isEmpty()
          ? sweep.keepsRows() || !canFault
          : read.stream()
              .allMatch(column -> sweep.commutesWithFilterOn(operands.indexOf(column), canFault));
    }

    public Sweep at(int inputStep, ToIntFunction<Column> position) {
      return sweep.over(inputStep, place -> position.applyAsInt(operands.get(place)));
    }
  }

  /** Only a MARK join has a {@code mark}. The residual is a list of conjuncts. */
  record Join(
      JoinKind kind,
      Node left,
      Node right,
      List<Key> keys,
      List<Expr> residual,
      @Nullable Column mark)
      implements Node {
    @Override
    public List<Node> inputs() {
      return List.of(left, right);
    }

    @Override
    public Node mapInputs(UnaryOperator<Node> rewrite) {
      return withInputs(rewrite.apply(left), rewrite.apply(right));
    }

    @Override
    public Collection<Column> reads() {
      List<Column> read = new ArrayList<>(Expressions.columns(residual));
      keys.forEach(key -> read.addAll(List.of(key.left(), key.right())));
      return read;
    }

    @Override
    public void addColumns(Set<Column> columns) {
      left.addColumns(columns);
      if (yieldsRight()) {
        right.addColumns(columns);
      } else if (mark != null) {
        columns.add(mark);
      }
    }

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

  record Union(List<Branch> branches, List<Column> outputs) implements Node {
    @Override
    public List<Node> inputs() {
      return branches.stream().map(Branch::input).toList();
    }

    @Override
    public Node mapInputs(UnaryOperator<Node> rewrite) {
      return new Union(
          branches.stream()
              .map(branch -> new Branch(rewrite.apply(branch.input()), branch.columns()))
              .toList(),
          outputs);
    }

    @Override
    public Collection<Column> reads() {
      return branches.stream().flatMap(branch -> branch.columns().stream()).toList();
    }

    @Override
    public void addColumns(Set<Column> columns) {
      columns.addAll(outputs);
    }

    @Override
    public Node pruned(Set<Column> needed) {
      return new Union(
          branches.stream()
              .map(branch -> new Branch(branch.input(), select(branch.columns(), outputs, needed)))
              .toList(),
          select(outputs, outputs, needed));
    }
  }

  /** One input of a union, and its column for each of the union's. */
  record Branch(Node input, List<Column> columns) {}

  /**
   * Rows that are made once for all the nodes with this id, whose inputs are copies of each other.
   * No rewrite may carry anything across it.
   *
   * @param outputs in the same order in each copy
   */
  record Shared(Node input, int id, List<Column> outputs) implements Unary {
    @Override
    public Node over(Node other) {
      return new Shared(other, id, outputs);
    }

    @Override
    public Collection<Column> reads() {
      return List.of();
    }

    @Override
    public void addColumns(Set<Column> columns) {
      columns.addAll(outputs);
    }
  }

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

  /** Applies a rewrite to every operator, inputs first. */
  default Node rewrite(UnaryOperator<Node> rule) {
    return rule.apply(mapInputs(input -> input.rewrite(rule)));
  }

  private static <T> Map<Column, T> retain(Map<Column, T> definitions, Set<Column> needed) {
    Map<Column, T> kept = new LinkedHashMap<>(definitions);
    kept.keySet().retainAll(needed);
    return kept;
  }

  /** The items that stand beside needed columns. */
  private static <T> List<T> select(List<T> items, List<Column> columns, Set<Column> needed) {
    return IntStream.range(0, items.size())
        .filter(i -> needed.contains(columns.get(i)))
        .mapToObj(items::get)
        .toList();
  }
}
