package dev.tacitdb.jdbc.statement;

import com.google.common.primitives.Ints;
import dev.tacitdb.jdbc.result.CursorKind;
import dev.tacitdb.jdbc.value.Bounds;
import dev.tacitdb.jdbc.value.Unsupported;
import java.sql.ResultSet;
import java.sql.SQLException;

/** A statement's settings. */
abstract class StatementOptions extends StatementVariants {
  CursorKind cursorKind = new CursorKind(false, true);
  private long maxRows;
  private int maxFieldSize;
  private int timeoutSeconds;
  private int fetchSize;
  private int fetchDirection = ResultSet.FETCH_FORWARD;
  private boolean poolable;

  abstract void checkOpen() throws SQLException;

  @Override
  public long getLargeMaxRows() throws SQLException {
    checkOpen();
    return maxRows;
  }

  @Override
  public void setLargeMaxRows(long rows) throws SQLException {
    checkOpen();
    maxRows = Bounds.nonNegative("maximum of rows", rows);
  }

  @Override
  public int getMaxRows() throws SQLException {
    return Ints.saturatedCast(getLargeMaxRows());
  }

  @Override
  public void setMaxRows(int rows) throws SQLException {
    setLargeMaxRows(rows);
  }

  @Override
  public int getMaxFieldSize() throws SQLException {
    checkOpen();
    return maxFieldSize;
  }

  @Override
  public void setMaxFieldSize(int size) throws SQLException {
    checkOpen();
    maxFieldSize = Bounds.nonNegative("maximum field size", size);
  }

  @Override
  public int getQueryTimeout() throws SQLException {
    checkOpen();
    return timeoutSeconds;
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    checkOpen();
    timeoutSeconds = Bounds.nonNegative("timeout", seconds);
  }

  @Override
  public int getFetchSize() throws SQLException {
    checkOpen();
    return fetchSize;
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    checkOpen();
    fetchSize = Bounds.nonNegative("fetch size", rows);
  }

  @Override
  public int getFetchDirection() throws SQLException {
    checkOpen();
    return fetchDirection;
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    checkOpen();
    fetchDirection = CursorKind.checkDirection(direction);
  }

  @Override
  public boolean isPoolable() throws SQLException {
    checkOpen();
    return poolable;
  }

  @Override
  public void setPoolable(boolean on) throws SQLException {
    checkOpen();
    poolable = on;
  }

  @Override
  public void setCursorName(String name) throws SQLException {
    throw Unsupported.feature("named cursors");
  }

  @Override
  public int getResultSetType() {
    return cursorKind.type();
  }

  @Override
  public int getResultSetConcurrency() {
    return ResultSet.CONCUR_READ_ONLY;
  }

  @Override
  public int getResultSetHoldability() {
    return cursorKind.holdability();
  }
}
