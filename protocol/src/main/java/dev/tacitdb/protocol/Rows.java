package dev.tacitdb.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Secret values, column by column. The host learns the row count and each column's type,
 * nullability and length class.
 */
public record Rows(int count, List<Column> columns) {
  /** The parameters of a statement that has none. */
  public static final Rows NO_PARAMETERS = new Rows(1, List.of());

  /**
   * One column.
   *
   * @param nullable whether a NULL could stand here. It follows from the statement's shape, never
   *     from the values
   * @param values in range for the type, and of the class that its {@link SqlType.Kind} names
   * @param leastWords text is padded to at least this width
   */
  public record Column(
      SqlType type, boolean nullable, List<@Nullable Object> values, int leastWords) {
    public Column(SqlType type, boolean nullable, List<@Nullable Object> values) {
      this(type, nullable, values, 0);
    }
  }
}
