package dev.tacitdb.protocol.plan;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tacitdb.protocol.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement without its names and constants.
 *
 * @param steps each after its inputs. A step that several others name runs once. The last one's
 *     rows go to the sink
 * @param plain the steps that see only encrypted tables, and run operators that are not oblivious.
 *     The engine checks that each may
 */
public record Plan(
    long schemaVersion,
    List<Step> steps,
    Sink sink,
    List<Integer> plain,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Distribution distribution) {
  public Plan(long schemaVersion, List<Step> steps, Sink sink, List<Integer> plain) {
    this(schemaVersion, steps, sink, plain, null);
  }

  public Plan(long schemaVersion, List<Step> steps, Sink sink) {
    this(schemaVersion, steps, sink, List.of());
  }

  public Plan with(Distribution cluster) {
    return new Plan(schemaVersion, steps, sink, plain, cluster);
  }

  /**
   * How a query is spread over its server's cluster. That changes neither its rows nor its reveals.
   *
   * @param forced whether every table is spread as soon as it is read, and not just large inputs of
   *     sorts and joins
   */
  public record Distribution(int cores, long partitionBytes, boolean forced) {
    public static final long MIN_PARTITION_BYTES = 1 << 10;
    public static final long MAX_PARTITION_BYTES = 1 << 30;
  }

  /** The clock of a write whose checks and defaults do not need the time. */
  public static final int NO_CLOCK = -1;

  /**
   * What becomes of the last step's rows. A write stores one record for each of their slots. Its
   * clock is the parameter that holds the time of the transaction.
   */
  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "sink")
  @JsonSubTypes({
    @JsonSubTypes.Type(value = Reply.class, name = "reply"),
    @JsonSubTypes.Type(value = Insert.class, name = "insert"),
    @JsonSubTypes.Type(value = Update.class, name = "update"),
    @JsonSubTypes.Type(value = Delete.class, name = "delete")
  })
  public sealed interface Sink {
    Locks locks();
  }

  /**
   * The tables that a statement locks by name before it reads, until its transaction ends. Each
   * needs some privilege to write it.
   *
   * @param waits false if a lock that is held is an error
   * @param needsTransaction whether it is an error to run it in autocommit
   */
  public record Locks(List<Integer> tables, boolean waits, boolean needsTransaction) {
    public static final Locks NONE = new Locks(List.of(), true, false);
  }

  /** Every slot goes to the driver. */
  public record Reply(Locks locks) implements Sink {
    public Reply() {
      this(Locks.NONE);
    }
  }

  /** A sink that changes a table. */
  public sealed interface Write extends Sink {
    int table();

    int clock();

    /**
     * What goes to the driver for each slot, if anything. It is over the last step's row, as an
     * upsert leaves it. That row may have further columns, for this or for a conflict.
     */
    List<Expr> returning();

    default Write withReturning(List<Expr> row) {
      if (this instanceof Insert insert) {
        return new Insert(table(), clock(), insert.conflict(), row, locks());
      } else if (this instanceof Update update) {
        return new Update(table(), update.columns(), clock(), update.keysRepeat(), row, locks());
      }
      return new Delete(table(), clock(), ((Delete) this).keysRepeat(), row, locks());
    }

    /** The declared column in which a column of the last step is stored, if there is one. */
    default OptionalInt columnAt(int position, Catalog.Table target) {
      int declared = target.columns().size();
      List<Integer> stored = new ArrayList<>();
      if (this instanceof Delete) {
        stored.addAll(target.storageKey());
      } else {
        IntStream.range(0, declared).forEach(stored::add);
      }
      if (this instanceof Update update) {
        stored.addAll(target.primaryKey().isEmpty() ? target.storageKey() : List.of());
        stored.addAll(update.columns());
      }
      return position < stored.size() && stored.get(position) < declared
          ? OptionalInt.of(stored.get(position))
          : OptionalInt.empty();
    }

    /** All that it evaluates. */
    default List<Expr> expressions() {
      return returning();
    }
  }

  /** The rows hold each declared column, in its type. */
  public record Insert(
      int table, int clock, @Nullable Conflict conflict, List<Expr> returning, Locks locks)
      implements Write {
    public Insert(int table) {
      this(table, NO_CLOCK, null, List.of(), Locks.NONE);
    }

    @Override
    public List<Expr> expressions() {
      return conflict == null
          ? returning
          : Stream.of(conflict.values(), List.of(conflict.condition()), returning)
              .flatMap(List::stream)
              .toList();
    }
  }

  /**
   * What an insert does with a row whose key is taken. Where the condition holds, it gives the
   * values to those columns of the row that has the key. With no columns it does nothing. The
   * expressions are over that row's declared columns, and then the new row's.
   *
   * @param key the columns of a unique key, or none for every such key
   * @param inTurn whether the rows are the entries of a batch. Of several updates of one row the
   *     last then counts, and none sees what another assigns. Unless something is returned, each
   *     slot's count goes to the driver as an INTEGER
   */
  public record Conflict(
      List<Integer> key,
      List<Integer> columns,
      List<Expr> values,
      Expr condition,
      boolean inTurn) {}

  /**
   * The rows hold the whole old row, with its hidden row id if it has one, then a new value for
   * each of {@code columns}, in its type.
   *
   * @param keysRepeat whether several may be for one old row, in which case the first counts
   */
  public record Update(
      int table,
      List<Integer> columns,
      int clock,
      boolean keysRepeat,
      List<Expr> returning,
      Locks locks)
      implements Write {
    public Update(int table, List<Integer> columns) {
      this(table, columns, NO_CLOCK, false, List.of(), Locks.NONE);
    }
  }

  /** The rows hold the table's storage key, which may repeat as an update's may. */
  public record Delete(int table, int clock, boolean keysRepeat, List<Expr> returning, Locks locks)
      implements Write {
    public Delete(int table) {
      this(table, NO_CLOCK, false, List.of(), Locks.NONE);
    }
  }
}
