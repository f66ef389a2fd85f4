package dev.tacitdb.protocol;

import dev.tacitdb.protocol.plan.Expr;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What one statement does to the schema, in the order in which it takes effect. New tables,
 * sequences and views take the ids from {@link Catalog#nextId} up.
 *
 * @param newTable of which only the names, the columns and the primary key count
 * @param notes those that change. An empty one drops a view
 * @param droppedTables which take their notes, and the sequences that they own, with them
 */
public record SchemaChanges(
    Catalog.@Nullable Table newTable,
    List<NewSequence> newSequences,
    List<AlteredSequence> alteredSequences,
    List<Integer> truncatedTables,
    List<Alteration> alterations,
    SortedMap<Integer, Note> notes,
    List<Integer> droppedTables,
    List<Integer> droppedSequences) {

  public record NewSequence(String name, int owner, SequenceOptions options) {}

  /** Null leaves the options, or the position, as they are. */
  public record AlteredSequence(
      int id, String name, int owner, @Nullable SequenceOptions options, @Nullable Long restart) {}

  public record SequenceOptions(
      long start, long increment, long least, long most, boolean cycles) {}

  /**
   * Takes things out of a table's lists, rewrites it, and then appends others. The engine tests the
   * table's rows against those. All alterations take each of these steps before any takes the next.
   *
   * @param options null to leave them as they are
   * @param names all that it has afterwards: its own, and those of its columns, its primary key,
   *     its indexes, its checks and its foreign keys
   */
  public record Alteration(
      int table,
      @Nullable TableOptions options,
      List<String> names,
      Dropped dropped,
      @Nullable Rewrite rewrite,
      List<Catalog.Index> indexes,
      List<Formula> checks,
      List<Rules.ForeignKey> foreignKeys,
      List<NewDefault> defaults) {}

  /**
   * Other columns, other encodings or another primary key. The indexes and rules that remain, and
   * the foreign keys to the table, follow the columns that are kept, and may use no others.
   */
  public record Rewrite(List<NewColumn> columns, List<Integer> primaryKey) {}

  public record NewColumn(
      SqlType type, boolean nullable, @Nullable Encoding encoding, Filling filling) {}

  /** Where a rewritten column's values come from. */
  public sealed interface Filling {}

  /** The old column with this ordinal. */
  public record Kept(int column) implements Filling {}

  /** Positions in a table's lists. */
  public record Dropped(
      List<Integer> indexes,
      List<Integer> checks,
      List<Integer> foreignKeys,
      List<Integer> defaults) {}

  /**
   * An expression for the engine to store. Its columns are those of its table, from before any
   * rewrite that it fills.
   *
   * @param constants its parameters, in one row
   * @param timed whether the first of them stands for the time of the transaction
   * @param label a check's name, or a default's text
   */
  public record Formula(Expr expr, Rows constants, boolean timed, String label)
      implements Filling {}

  public record NewDefault(int column, Rules.Identity identity, Formula value) {}
}
