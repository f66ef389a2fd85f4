package dev.tacitdb.planner.syntax;

import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.TableOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The body of a CREATE TABLE, as it was written. */
public record TableDefinition(
    String name, List<Column> columns, List<Constraint> constraints, TableOptions options) {
  public record Column(String name, SqlType type, boolean notNull, @Nullable Filling filling) {}

  /** Where a column's value comes from if a statement gives none. */
  public sealed interface Filling {}

  public record Default(String expression) implements Filling {}

  /** A sequence of the column's own. Its identity is NONE for a SERIAL. */
  public record Counter(Rules.Identity identity, SequenceSettings settings) implements Filling {}
}
