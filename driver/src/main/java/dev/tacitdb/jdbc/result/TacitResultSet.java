package dev.tacitdb.jdbc.result;

import dev.tacitdb.jdbc.value.Bounds;
import dev.tacitdb.jdbc.value.Conversions;
import dev.tacitdb.jdbc.value.JdbcType;
import dev.tacitdb.planner.Command.ResultColumn;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows that the driver holds already, so that reading them shows the host nothing. */
public final class TacitResultSet extends ConvertingResultSet {
  private final List<ResultColumn> columns;
  private final @Nullable Statement statement;
  private final Closing onClose;
  private Iterator<List<@Nullable Object>> rows;
  private @Nullable List<@Nullable Object> row;
  private int rowsRead;
  private boolean wasNull;
  private boolean closed;

  /** What follows the closing of a result set. */
  @FunctionalInterface
  public interface Closing {
    void run() throws SQLException;
  }

  /**
   * Rows whose values are of the classes that {@link SqlType.Kind} names.
   *
   * @param statement absent for metadata
   */
  public TacitResultSet(
      List<ResultColumn> columns,
      Stream<List<@Nullable Object>> rows,
      @Nullable Statement statement,
      Closing onClose) {
    this.columns = columns;
    this.rows = rows.iterator();
    this.statement = statement;
    this.onClose = onClose;
  }

  @Override
  public boolean next() throws SQLException {
    checkOpen();
    row = rows.hasNext() ? rows.next() : null;
    rowsRead += row == null ? 0 : 1;
    return row != null;
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    return getObject(column, JdbcType.of(columns.get(index(column)).type()).objectClass());
  }

  @Override
  public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    if (type == Object.class) {
      return type.cast(getObject(column));
    }
    Object value = value(index(column));
    wasNull = value == null;
    return value == null ? null : Conversions.to(type, value);
  }

  @Override
  public boolean wasNull() throws SQLException {
    checkOpen();
    return wasNull;
  }

  @Override
  public int findColumn(String label) throws SQLException {
    checkOpen();
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).label().equalsIgnoreCase(label)) {
        return i + 1;
      }
    }
    throw SqlState.UNDEFINED_COLUMN.exception("The result has no column \"" + label + "\"");
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    return new TacitResultSetMetaData(columns);
  }

  @Override
  public @Nullable Statement getStatement() throws SQLException {
    checkOpen();
    return statement;
  }

  @Override
  public int getRow() throws SQLException {
    checkOpen();
    return row == null ? 0 : rowsRead;
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    checkOpen();
    return rowsRead == 0 && rows.hasNext();
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    checkOpen();
    return rowsRead > 0 && row == null;
  }

  @Override
  public boolean isFirst() throws SQLException {
    return getRow() == 1;
  }

  @Override
  public boolean isLast() throws SQLException {
    return getRow() > 0 && !rows.hasNext();
  }

  @Override
  public boolean isClosed() throws SQLException {
    return closed || (statement != null && statement.isClosed());
  }

  @Override
  public void close() throws SQLException {
    if (!closed) {
      closed = true;
      rows = Collections.emptyIterator();
      onClose.run();
    }
  }

  private int index(int column) throws SQLException {
    checkOpen();
    return Bounds.index("column", column, columns.size());
  }

  private @Nullable Object value(int index) throws SQLException {
    if (row == null) {
      throw SqlState.INVALID_CURSOR_STATE.exception("The result set is not on a row. Call next()");
    }
    Object value = row.get(index);
    SqlType type = columns.get(index).type();
    if (type.kind() == SqlType.Kind.CHAR && value instanceof String text) {
      return text
          + " ".repeat(Math.max(0, type.precision() - text.codePointCount(0, text.length())));
    }
    return value;
  }

  private void checkOpen() throws SQLException {
    if (isClosed()) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.exception("The result set is closed");
    }
  }
}
