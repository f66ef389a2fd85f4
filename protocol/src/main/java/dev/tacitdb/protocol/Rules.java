package dev.tacitdb.protocol;

import java.util.List;
import java.util.Optional;

/**
 * What a client knows of a table's constraints and defaults. Their expressions stay in the engine.
 *
 * @param keyName of the primary key, or empty
 */
public record Rules(
    String keyName, List<Check> checks, List<ForeignKey> foreignKeys, List<Default> defaults) {
  public static final Rules NONE = new Rules("", List.of(), List.of(), List.of());

  /** It is timed if it needs the time of the transaction. */
  public record Check(String name, boolean timed, List<Integer> columns) {}

  public record ForeignKey(String name, Reference reference) {
    public ForeignKey withColumns(List<Integer> columns, List<Integer> parentColumns) {
      return new ForeignKey(
          name,
          new Reference(
              columns,
              reference.parent(),
              parentColumns,
              reference.onDelete(),
              reference.onUpdate()));
    }
  }

  /** The public part of a foreign key. The two lists of ordinals are in step. */
  public record Reference(
      List<Integer> columns,
      int parent,
      List<Integer> parentColumns,
      Action onDelete,
      Action onUpdate) {}

  /** What becomes of the rows that refer to a key when it goes or changes. */
  public enum Action {
    NO_ACTION,
    RESTRICT,
    CASCADE,
    SET_NULL,
    SET_DEFAULT
  }

  /**
   * A column's default, or the expression of a generated column.
   *
   * @param text as it was written
   * @param sequences those that it uses
   * @param inputs the columns that it reads
   */
  public record Default(
      int column,
      Identity identity,
      String text,
      boolean timed,
      List<Integer> sequences,
      List<Integer> inputs) {}

  /** Whether a column is GENERATED, and how. */
  public enum Identity {
    NONE,
    BY_DEFAULT,
    ALWAYS,
    /** From the rest of its row, at every write. */
    STORED;

    /** Whether the column is an identity column. */
    public boolean counts() {
      return this == BY_DEFAULT || this == ALWAYS;
    }
  }

  /** Those of its stored generated columns. */
  public List<Default> generated() {
    return defaults.stream().filter(rule -> rule.identity() == Identity.STORED).toList();
  }

  public List<Integer> generatedColumns() {
    return generated().stream().map(Default::column).toList();
  }

  public boolean isGenerated(int column) {
    return identityOf(column) == Identity.STORED;
  }

  public Optional<Default> defaultOf(int column) {
    return defaults.stream().filter(rule -> rule.column() == column).findFirst();
  }

  public Identity identityOf(int column) {
    return defaultOf(column).map(Default::identity).orElse(Identity.NONE);
  }

  public boolean timed() {
    return checks.stream().anyMatch(Check::timed) || defaults.stream().anyMatch(Default::timed);
  }
}
