package dev.tacitdb.protocol.plan;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tacitdb.protocol.SqlType;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * One operator of a {@link Plan}. It names its inputs by their positions in the plan, and yields a
 * public number of slots, each of which is secretly live or dead.
 *
 * <p>The engine knows the order of each result by construction, and skips any sort that the order
 * makes needless.
 *
 * <p>The kinds here are those that the optimizer moves, merges or chooses among. Any other is a
 * {@link Sweep}.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "step")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Step.Scan.class, name = "scan"),
  @JsonSubTypes.Type(value = Step.Probe.class, name = "probe"),
  @JsonSubTypes.Type(value = Step.Range.class, name = "range"),
  @JsonSubTypes.Type(value = Step.Search.class, name = "search"),
  @JsonSubTypes.Type(value = Step.Values.class, name = "values"),
  @JsonSubTypes.Type(value = Step.OneRow.class, name = "oneRow"),
  @JsonSubTypes.Type(value = Step.Filter.class, name = "filter"),
  @JsonSubTypes.Type(value = Step.Project.class, name = "project"),
  @JsonSubTypes.Type(value = Step.Compact.class, name = "compact"),
  @JsonSubTypes.Type(value = Step.Sort.class, name = "sort"),
  @JsonSubTypes.Type(value = Step.Limit.class, name = "limit"),
  @JsonSubTypes.Type(value = Step.Aggregate.class, name = "aggregate"),
  @JsonSubTypes.Type(value = Step.Join.class, name = "join"),
  @JsonSubTypes.Type(value = Step.Union.class, name = "union")
})
public sealed interface Step
    permits Step.TableRead,
        Step.Values,
        Step.OneRow,
        Step.Filter,
        Step.Project,
        Step.Compact,
        Step.Sort,
        Step.Limit,
        Step.Aggregate,
        Step.Join,
        Step.Union,
        Step.Recursion,
        Step.WorkingTable,
        Sweep {
  /** Columns of a table, in the order of its key. */
  sealed interface TableRead extends Step {
    int table();

    List<Integer> columns();
  }

  /** Of every row. */
  record Scan(int table, List<Integer> columns) implements TableRead {}

  /**
   * Of the rows whose {@code key} columns equal the {@code inputKey} columns of a row of the input,
   * and perhaps of others. The engine takes the cheapest of the paths that it can.
   */
  record Probe(
      int input,
      List<Integer> inputKey,
      int table,
      List<Integer> columns,
      List<Integer> key,
      List<Path> paths)
      implements TableRead {
    public Probe(
        int input, List<Integer> inputKey, int table, List<Integer> columns, List<Integer> key) {
      this(input, inputKey, table, columns, key, Path.INDEX_OR_SCAN);
    }
  }

  /**
   * Of the rows in a range of an index's keys, and perhaps of others. With no count, any path but a
   * scan <b>reveals</b> the rounded size of the range.
   *
   * @param input one row: the value of each equality, then of each end that is not open
   * @param offset as in {@link Limit}. Only the rows up to the end of that limit are needed
   */
  record Range(
      int input,
      int table,
      List<Integer> columns,
      RangeShape shape,
      int offset,
      int count,
      List<Path> paths)
      implements TableRead {
    public Range(
        int input, int table, List<Integer> columns, RangeShape shape, int offset, int count) {
      this(input, table, columns, shape, offset, count, Path.INDEX_OR_SCAN);
    }
  }

  /**
   * Of the rows that the dictionary of an encoded column leads to, and perhaps of others. Unless it
   * is plain, it is a scan.
   *
   * @param input one row, of values that the column could be probed for
   * @param lower of a RANGE, as is {@code upper}
   */
  record Search(
      int input, int table, List<Integer> columns, int column, Sought sought, End lower, End upper)
      implements TableRead {}

  /** What the values of a {@link Search} are. */
  enum Sought {
    /** The column equals one of them. */
    ANY_OF,
    /** They are the ends that are not open. */
    RANGE,
    /** The one value is a pattern of LIKE, and the column starts as that does. */
    PATTERN
  }

  /** A way to reach some of a table's rows. Where no approved one applies, the engine scans. */
  enum Path {
    INDEX,
    /** One pass over the sorted base, which keeps every slot in a range of the primary key. */
    CONTINUOUS,
    SCAN;

    public static final List<Path> INDEX_OR_SCAN = List.of(INDEX, SCAN);
  }

  /**
   * Which keys are in a range.
   *
   * @param key an index's columns
   * @param equalities how many of them each equal a value. The ends are those of the next
   * @param descending whether a limit counts from the upper end
   */
  record RangeShape(List<Integer> key, int equalities, End lower, End upper, boolean descending) {}

  enum End {
    OPEN,
    INCLUSIVE,
    EXCLUSIVE
  }

  /** One of the sets of secret rows that come with the statement: a VALUES list or a batch. */
  record Values(int index, List<SqlType> types) implements Step {}

  /** One row with no columns. */
  record OneRow() implements Step {}

  /** Kills the rows where the condition is not TRUE. Keeps slots and order. */
  record Filter(int input, Expr condition) implements Step {}

  /** Keeps slots, and the order as far as its columns pass through unchanged. */
  record Project(int input, List<Expr> expressions) implements Step {}

  /**
   * <b>Reveals</b> the rounded number of live rows, and shrinks to it. In padded mode it reveals
   * nothing, and shrinks to the bound on the result. Keeps order.
   *
   * @param methods of which the engine takes the cheapest for that size
   */
  record Compact(int input, List<Select> methods) implements Step {
    public Compact(int input) {
      this(input, Select.USUAL);
    }
  }

  /** A way to shed dead slots. */
  enum Select {
    /** Suits a result of few rows. */
    SMALL,
    /** Keeps the slots, which suits a result that fills most of them. */
    LARGE,
    /** Moves the rows through a butterfly network. */
    ROUTING,
    /** A baseline: writes each slot to a hashed place. */
    HASH,
    /** A baseline: one ORAM access for each slot. */
    NAIVE;

    public static final List<Select> USUAL = List.of(SMALL, LARGE, ROUTING);
  }

  record Sort(int input, List<SortKey> keys) implements Step {}

  record SortKey(int column, boolean descending, boolean nullsFirst) {
    public SortKey mapColumn(IntUnaryOperator to) {
      return new SortKey(to.applyAsInt(column), descending, nullsFirst);
    }
  }

  /**
   * OFFSET and LIMIT. Keeps order.
   *
   * @param offset a position in the statement's public counts, or {@link #ABSENT}
   * @param count likewise
   */
  record Limit(int input, int offset, int count) implements Step {
    public static final int ABSENT = -1;

    /**
     * As a Range's count in padded mode: its rows are the result, so one past the bound will do.
     */
    public static final int RESULT_BOUND = -2;
  }

  /**
   * Gives the keys, then the calls. With no keys there is one slot. Otherwise the groups come in
   * key order: the input's where it has one, else ascending with NULLs last.
   */
  record Aggregate(int input, List<Integer> keys, List<AggregateCall> calls, Grouping grouping)
      implements Step {}

  /**
   * One aggregate. All but COUNT_ROWS skip NULLs.
   *
   * @param column ignored by COUNT_ROWS
   * @param type BIGINT for counts; for SUM, the argument's float type or an exact type of its
   *     scale; else the argument's
   * @param second the column of a second argument, or {@link #NONE}
   * @param order in which STRING_AGG takes the rows
   */
  record AggregateCall(
      AggregateFunction function,
      int column,
      boolean distinct,
      SqlType type,
      int second,
      List<SortKey> order) {
    public static final int NONE = -1;

    public AggregateCall(AggregateFunction function, int column, boolean distinct, SqlType type) {
      this(function, column, distinct, type, NONE, List.of());
    }

    /** All that it reads. */
    public List<Integer> columns() {
      return Stream.concat(Stream.of(column, second), order.stream().map(SortKey::column))
          .filter(read -> read != NONE && function != AggregateFunction.COUNT_ROWS)
          .toList();
    }
  }

  enum AggregateFunction {
    COUNT_ROWS,
    COUNT,
    SUM,
    MIN,
    MAX,
    ANY_VALUE,
    BIT_AND,
    BIT_OR,
    /**
     * The sum of (x - avg(x)) * (y - avg(y)), for two DOUBLE columns that are NULL in the same
     * rows. Never DISTINCT.
     */
    CO_MOMENT,
    /** Only the driver has it. Each value but the first follows its row's delimiter, if any. */
    STRING_AGG
  }

  enum Grouping {
    /** Sorts if need be, and scans. Keeps the input's number of slots. */
    SORT,
    /**
     * <b>Reveals</b> whether there are over 64 groups. If not, one pass fills 64 slots; if so, it
     * is SORT.
     */
    FEW,
    /**
     * With no keys and no DISTINCT: one pass, together with the filters and projections below it
     * that no other step reads. Otherwise it is SORT.
     */
    FUSED
  }

  /**
   * Pairs rows whose keys are equal and for which the residual is TRUE.
   *
   * <p>A <em>lookup</em> keeps the left side's slots and order, and reveals nothing. That is any
   * join but FULL with {@code rightUnique}, any SEMI, ANTI or MARK whose residual is {@link
   * Expr#TRUE}, and any of those three without keys. Every other join <b>reveals</b> its rounded
   * number of pairs: with keys, before the residual; without, after it. A small product is kept
   * whole instead.
   *
   * @param carry the right side's columns that are needed. The residual sees them after all of the
   *     left side's, and INNER, LEFT and FULL give that same row
   * @param rightUnique no two live right rows have the same keys (with no keys: there is one row at
   *     most). The engine checks it
   */
  record Join(
      int left,
      int right,
      JoinKind kind,
      List<JoinKey> keys,
      List<Integer> carry,
      Expr residual,
      boolean rightUnique,
      Lookup lookup)
      implements Step {
    /** Whether it is a lookup, and so lists no pairs. */
    public boolean keepsLeftSlots() {
      return (rightUnique && kind != JoinKind.FULL)
          || (kind.onlyTests() && (residual.equals(Expr.TRUE) || keys.isEmpty()));
    }
  }

  /** Two columns that are both text, both exact numbers of one scale, or of one type. */
  record JoinKey(int left, int right, boolean nullsEqual) {}

  enum JoinKind {
    INNER,
    LEFT,
    FULL,
    /** The left rows that have a partner. */
    SEMI,
    /** The left rows that have none. */
    ANTI,
    /** Every left row, and a BOOLEAN that says whether it has a partner and is never NULL. */
    MARK;

    /** Whether it gives none of the right side's columns. */
    public boolean onlyTests() {
      return this == SEMI || this == ANTI || this == MARK;
    }
  }

  /** How each left row finds its key on the right. */
  enum Lookup {
    /** The cheaper of the other two for the slots that the inputs turn out to have. */
    CHEAPEST,
    /** Compares with every right slot. */
    ALL_PAIRS,
    /**
     * Merges the two sides. A right side that is out of order is sorted; of a left side, only the
     * keys are, and the answers are sorted back.
     */
    MERGE
  }

  /** UNION ALL of inputs whose columns have the same types, or are all text. Loses order. */
  record Union(List<Integer> inputs) implements Step {}

  /**
   * Only the driver has it: the seed's rows, then those that {@code next} makes of each round's,
   * until a round has none. Both have the same types, or text.
   *
   * @param all whether to keep rows that have come before
   * @param id that of the working table that {@code next} reads
   */
  record Recursion(int seed, int next, boolean all, int id) implements Step {}

  /** Only the driver has it: the rows of a {@link Recursion}'s last round. */
  record WorkingTable(int id, List<SqlType> types) implements Step {}
}
