package dev.tacitdb.protocol.plan;

import dev.tacitdb.protocol.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A step that says for itself all that the optimizer, EXPLAIN and split execution need to know.
 *
 * <p>It goes over its one input a partition at a time, and gives that input's columns, then any
 * that it adds. Its operands are columns. In the engine it keeps the slots, and reveals nothing.
 *
 * <p>An implementation is a record. If the engine runs it, its {@code JsonTypeName} and components
 * are what the engine parses.
 */
public non-sealed interface Sweep extends Step {
  /**
   * A column that it adds.
   *
   * @param sources the columns from whose values it is computed
   * @param numbersRows whether it differs between any two rows of a partition
   */
  record Added(SqlType type, List<Integer> sources, boolean numbersRows) {}

  /**
   * How EXPLAIN shows it.
   *
   * @param added a name for each column that it adds
   */
  record Text(String line, List<String> added) {}

  int input();

  /** The same step, over another input that has the columns elsewhere. */
  Sweep over(int input, IntUnaryOperator columns);

  /** Rows that differ in these columns have no effect on each other. */
  List<Integer> partition();

  /** That of each partition's rows. With none and no partition, they keep the input's order. */
  List<SortKey> order();

  List<Added> added();

  /**
   * Whether each row comes out once. If not, it may kill rows, and if only the driver has it,
   * repeat them.
   */
  boolean keepsRows();

  /** Whether two runs over the same rows, in different orders, could give different rows. */
  boolean mayVary();

  /** The engine's algorithm, in EXPLAIN's words, or nothing if only the driver has one. */
  Optional<String> inEngine();

  /** The driver's algorithm, likewise. */
  String inDriver();

  /** Given the names of the input's columns. */
  Text text(List<String> names);

  /** Its twin: what the driver makes of one partition, whose rows come in order. */
  Iterable<List<@Nullable Object>> rows(
      Iterable<List<@Nullable Object>> partition, Runnable checkNotCanceled);

  /** Those of the partition, then those of the order. */
  default List<Integer> keys() {
    return Stream.concat(partition().stream(), order().stream().map(SortKey::column)).toList();
  }

  /** All that it reads. */
  default List<Integer> columns() {
    return Stream.concat(keys().stream(), added().stream().flatMap(a -> a.sources().stream()))
        .toList();
  }

  /** The columns that decide which rows come out, and in what order. */
  default List<Integer> deciding() {
    return keepsRows() ? keys() : columns();
  }

  /**
   * Whether a filter on a column of the input gives the same rows before it as after it.
   *
   * @param column may be -1, for one that it does not read
   * @param canFault whether the filter could fail on a row, such as one that this would have killed
   */
  default boolean commutesWithFilterOn(int column, boolean canFault) {
    return partition().contains(column) && (keepsRows() || !canFault);
  }

  /** One that adds only the columns at these places among the added ones, or else itself. */
  default Sweep adding(IntPredicate needed) {
    return this;
  }
}
