package dev.tacitdb.planner.syntax;

import dev.tacitdb.protocol.Encoding;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.TableOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The body of a CREATE TABLE, as it was written. */
public record TableDefinition(
    String name, List<Element> elements, List<Constraint> constraints, TableOptions options) {
  /** What gives the table columns. */
  public sealed interface Element {}

  public record Column(
      String name,
      SqlType type,
      boolean notNull,
      @Nullable Filling filling,
      @Nullable Encoding encoding)
      implements Element {
    public Column(String name, SqlType type, boolean notNull) {
      this(name, type, notNull, null, null);
    }
  }

  /** The names, types and NOT NULL of the columns of a table or a view. */
  public record Like(String relation) implements Element {}

  /** Where a column's value comes from if a statement gives none. */
  public sealed interface Filling {}

  public record Default(String expression) implements Filling {}

  /** GENERATED ALWAYS AS (expression) STORED. */
  public record Computed(String expression) implements Filling {}

  /** A sequence of the column's own. Its identity is NONE for a SERIAL. */
  public record Counter(Rules.Identity identity, SequenceSettings settings) implements Filling {}
}
