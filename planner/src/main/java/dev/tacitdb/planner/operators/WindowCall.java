package dev.tacitdb.planner.operators;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Step;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * One function of a {@link WindowStep}. Every offset is in a column, and so is secret. Rows that
 * tie in the window's order are <em>peers</em>.
 *
 * @param arguments columns
 * @param frame ignored by the functions before NTH_VALUE
 */
public record WindowCall(Function function, List<Integer> arguments, Frame frame, SqlType type) {
  public enum Function {
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    /**
     * The first argument of an earlier row of the partition, or NULL. The second, an INTEGER, says
     * how much earlier, and is 1 if absent.
     */
    LAG,
    LEAD,
    /** The first argument of the frame's row at the second, an INTEGER, which is 1 if absent. */
    NTH_VALUE,
    LAST_VALUE,
    /** From here on, the {@link Step.AggregateFunction} of the same name, over the frame. */
    COUNT_ROWS,
    COUNT,
    SUM,
    MIN,
    MAX,
    BIT_AND,
    BIT_OR,
    CO_MOMENT,
    STRING_AGG
  }

  /** The rows of its partition that a row's function sees. */
  public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {
    public static final Frame PARTITION =
        new Frame(Unit.ROWS, Bound.UNBOUNDED, Bound.UNBOUNDED, Exclusion.NO_OTHERS);

    /** Up to the row's last peer. */
    public static final Frame USUAL =
        new Frame(Unit.RANGE, Bound.UNBOUNDED, Bound.CURRENT, Exclusion.NO_OTHERS);
  }

  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  /**
   * One end of a frame, which includes it.
   *
   * @param columns for PRECEDING and FOLLOWING. With ROWS and GROUPS it is the offset: a BIGINT
   *     that is the same in every row, and neither NULL nor negative. With RANGE they are two of
   *     one type: the key of the order, and the value of it at which the frame ends
   */
  public record Bound(Edge edge, List<Integer> columns) {
    public static final Bound UNBOUNDED = new Bound(Edge.UNBOUNDED, List.of());
    public static final Bound CURRENT = new Bound(Edge.CURRENT, List.of());

    private Bound mapColumns(IntUnaryOperator to) {
      return new Bound(edge, columns.stream().map(to::applyAsInt).toList());
    }
  }

  public enum Edge {
    UNBOUNDED,
    PRECEDING,
    CURRENT,
    FOLLOWING
  }

  public enum Exclusion {
    NO_OTHERS,
    CURRENT_ROW,
    GROUP,
    TIES
  }

  /** All the columns that it reads. */
  public List<Integer> columns() {
    return Stream.of(arguments, frame.start.columns, frame.end.columns)
        .flatMap(List::stream)
        .toList();
  }

  /** The same call, on other columns. */
  public WindowCall mapColumns(IntUnaryOperator to) {
    return new WindowCall(
        function,
        arguments.stream().map(to::applyAsInt).toList(),
        new Frame(
            frame.unit, frame.start.mapColumns(to), frame.end.mapColumns(to), frame.exclusion),
        type);
  }
}
