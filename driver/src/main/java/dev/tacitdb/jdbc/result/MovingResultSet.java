package dev.tacitdb.jdbc.result;

import dev.tacitdb.jdbc.value.Unsupported;
import dev.tacitdb.protocol.SqlState;
import java.sql.SQLException;

/** Where a result set is, and how it moves. */
abstract class MovingResultSet extends ReadOnlyResultSet {
  private int fetchDirection = FETCH_FORWARD;

  /** Throws if the result set is closed. */
  abstract RowCursor cursor() throws SQLException;

  @Override
  public boolean next() throws SQLException {
    RowCursor cursor = cursor();
    return cursor.moveTo(cursor.position() + 1);
  }

  @Override
  public boolean previous() throws SQLException {
    return relative(-1);
  }

  @Override
  public boolean relative(int rows) throws SQLException {
    RowCursor cursor = scrolling();
    return cursor.moveTo(cursor.position() + rows);
  }

  @Override
  public boolean absolute(int row) throws SQLException {
    if (row >= 0) {
      return scrolling().moveTo(row);
    }
    afterLast();
    return relative(row);
  }

  @Override
  public boolean first() throws SQLException {
    return absolute(1);
  }

  @Override
  public boolean last() throws SQLException {
    return absolute(-1);
  }

  @Override
  public void beforeFirst() throws SQLException {
    scrolling().moveTo(0);
  }

  @Override
  public void afterLast() throws SQLException {
    scrolling().moveTo(Long.MAX_VALUE);
  }

  @Override
  public int getRow() throws SQLException {
    return cursor().row() == null ? 0 : (int) cursor().position();
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    return cursor().position() == 0 && cursor().hasRow(1);
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    return cursor().position() > 1 && cursor().row() == null;
  }

  @Override
  public boolean isFirst() throws SQLException {
    return getRow() == 1;
  }

  @Override
  public boolean isLast() throws SQLException {
    return cursor().row() != null && !cursor().hasRow(cursor().position() + 1);
  }

  @Override
  public int getFetchDirection() {
    return fetchDirection;
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    if (CursorKind.checkDirection(direction) != FETCH_FORWARD) {
      scrolling();
    }
    fetchDirection = direction;
  }

  @Override
  public String getCursorName() throws SQLException {
    throw Unsupported.feature("named cursors");
  }

  private RowCursor scrolling() throws SQLException {
    RowCursor cursor = cursor();
    if (getType() == TYPE_FORWARD_ONLY) {
      throw SqlState.INVALID_CURSOR_STATE.exception(
          "The result set moves only forward. Create its statement with TYPE_SCROLL_INSENSITIVE");
    }
    return cursor;
  }
}
