package dev.tacitdb.jdbc.result;

import dev.tacitdb.jdbc.value.Bounds;
import dev.tacitdb.planner.Command.ResultColumn;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows that the driver has already, so that reading them shows the host nothing. */
public final class TacitResultSet extends ConvertingResultSet {
  private final List<ResultColumn> columns;
  private final Map<String, Integer> foundColumns = new HashMap<>();
  private final RowCursor cursor;
  private final CursorKind kind;
  private final @Nullable Origin origin;
  private final Runnable onClose;
  private final int maxFieldSize;
  private int fetchSize;
  private boolean wasNull;
  private boolean closed;

  /**
   * Rows whose values are of the classes that {@link SqlType.Kind} names.
   *
   * @param origin absent for metadata
   */
  public TacitResultSet(
      List<ResultColumn> columns,
      Stream<List<@Nullable Object>> rows,
      @Nullable Origin origin,
      Runnable onClose) {
    this.columns = columns;
    this.origin = origin;
    this.onClose = onClose;
    kind = origin == null ? CursorKind.LISTING : origin.kind();
    fetchSize = origin == null ? 0 : origin.fetchSize();
    maxFieldSize = origin == null ? 0 : origin.maxFieldSize();
    cursor = new RowCursor(rows, kind.scrolls());
  }

  @Override
  public boolean wasNull() throws SQLException {
    checkOpen();
    return wasNull;
  }

  @Override
  public int findColumn(String label) throws SQLException {
    checkOpen();
    int position = foundColumns.computeIfAbsent(label, this::positionOf);
    if (position == 0) {
      throw SqlState.UNDEFINED_COLUMN.exception("The result has no column \"" + label + "\"");
    }
    return position;
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    return new TacitResultSetMetaData(columns, origin == null ? null : origin.session());
  }

  @Override
  public @Nullable Statement getStatement() throws SQLException {
    checkOpen();
    return origin == null ? null : origin.statement();
  }

  @Override
  public int getType() {
    return kind.type();
  }

  @Override
  public int getHoldability() {
    return kind.holdability();
  }

  @Override
  public int getFetchSize() {
    return fetchSize;
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    fetchSize = Bounds.nonNegative("fetch size", rows);
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return null;
  }

  @Override
  public void clearWarnings() throws SQLException {
    checkOpen();
  }

  @Override
  public boolean isClosed() throws SQLException {
    return closed || (origin != null && origin.hasLapsed());
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      cursor.close();
      onClose.run();
    }
  }

  @Override
  RowCursor cursor() throws SQLException {
    checkOpen();
    return cursor;
  }

  @Override
  @Nullable Object value(int column) throws SQLException {
    int index = Bounds.index("column", column, columns.size());
    List<@Nullable Object> row = cursor().row();
    if (row == null) {
      throw SqlState.INVALID_CURSOR_STATE.exception("The result set is not on a row. Call next()");
    }
    Object value = row.get(index);
    wasNull = value == null;
    return maxFieldSize == 0 || value == null ? value : FieldSize.cut(value, maxFieldSize);
  }

  @Override
  SqlType type(int column) throws SQLException {
    checkOpen();
    SqlType type = columns.get(Bounds.index("column", column, columns.size())).type();
    return maxFieldSize == 0 ? type : FieldSize.cut(type, maxFieldSize);
  }

  @Override
  ZoneId sessionZone() {
    return origin == null ? ZoneId.systemDefault() : origin.zone();
  }

  /** Labels that differ only in case can still be told apart. Zero if there is none. */
  private int positionOf(String label) {
    int alike = 0;
    for (int position = 1; position <= columns.size(); position++) {
      String candidate = columns.get(position - 1).label();
      if (candidate.equals(label)) {
        return position;
      }
      alike = alike == 0 && candidate.equalsIgnoreCase(label) ? position : alike;
    }
    return alike;
  }

  private void checkOpen() throws SQLException {
    if (isClosed()) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.exception("The result set is closed");
    }
  }
}
