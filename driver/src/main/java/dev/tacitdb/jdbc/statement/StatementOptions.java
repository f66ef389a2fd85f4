package dev.tacitdb.jdbc.statement;

import dev.tacitdb.jdbc.value.Bounds;
import dev.tacitdb.jdbc.value.SelfWrapper;
import dev.tacitdb.jdbc.value.Unsupported;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A statement's settings, and the variants of its methods that add nothing here. */
abstract class StatementOptions implements Statement, SelfWrapper {
  private long maxRows;
  private int fetchSize;
  private boolean poolable;

  @Override
  public long getLargeMaxRows() {
    return maxRows;
  }

  @Override
  public void setLargeMaxRows(long rows) throws SQLException {
    maxRows = Bounds.nonNegative("maximum of rows", rows);
  }

  @Override
  public int getMaxRows() {
    return saturated(maxRows);
  }

  @Override
  public void setMaxRows(int rows) throws SQLException {
    setLargeMaxRows(rows);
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
  public boolean isPoolable() {
    return poolable;
  }

  @Override
  public void setPoolable(boolean poolable) {
    this.poolable = poolable;
  }

  @Override
  public int getMaxFieldSize() {
    return 0;
  }

  @Override
  public void setMaxFieldSize(int bytes) throws SQLException {
    Unsupported.unless(bytes == 0, "a maximum field size");
  }

  @Override
  public int getQueryTimeout() {
    return 0;
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    Unsupported.unless(seconds == 0, "query timeouts. Set socketTimeout on the connection");
  }

  @Override
  public void cancel() throws SQLException {
    throw Unsupported.feature("cancelling a statement. Abort its connection");
  }

  @Override
  public int getFetchDirection() {
    return ResultSet.FETCH_FORWARD;
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    Unsupported.unless(direction == ResultSet.FETCH_FORWARD, "fetching other than forward");
  }

  /** The driver rewrites no SQL, whatever this says. */
  @Override
  public void setEscapeProcessing(boolean on) {}

  @Override
  public void setCursorName(String name) throws SQLException {
    throw Unsupported.feature("named cursors");
  }

  @Override
  public int getResultSetType() {
    return ResultSet.TYPE_FORWARD_ONLY;
  }

  @Override
  public int getResultSetConcurrency() {
    return ResultSet.CONCUR_READ_ONLY;
  }

  @Override
  public int getResultSetHoldability() {
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public @Nullable SQLWarning getWarnings() {
    return null;
  }

  @Override
  public void clearWarnings() {}

  @Override
  public int executeUpdate(String sql) throws SQLException {
    return saturated(executeLargeUpdate(sql));
  }

  @Override
  public int getUpdateCount() throws SQLException {
    return saturated(getLargeUpdateCount());
  }

  @Override
  public int[] executeBatch() throws SQLException {
    return Arrays.stream(executeLargeBatch()).mapToInt(StatementOptions::saturated).toArray();
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    return getMoreResults(CLOSE_CURRENT_RESULT);
  }

  @Override
  public ResultSet getGeneratedKeys() throws SQLException {
    throw Unsupported.feature("generated keys");
  }

  @Override
  public boolean execute(String sql, int generatedKeys) throws SQLException {
    Unsupported.unless(generatedKeys == NO_GENERATED_KEYS, "generated keys");
    return execute(sql);
  }

  @Override
  public boolean execute(String sql, int[] keyColumns) throws SQLException {
    throw Unsupported.feature("generated keys");
  }

  @Override
  public boolean execute(String sql, String[] keyColumns) throws SQLException {
    throw Unsupported.feature("generated keys");
  }

  @Override
  public int executeUpdate(String sql, int generatedKeys) throws SQLException {
    Unsupported.unless(generatedKeys == NO_GENERATED_KEYS, "generated keys");
    return executeUpdate(sql);
  }

  @Override
  public int executeUpdate(String sql, int[] keyColumns) throws SQLException {
    throw Unsupported.feature("generated keys");
  }

  @Override
  public int executeUpdate(String sql, String[] keyColumns) throws SQLException {
    throw Unsupported.feature("generated keys");
  }

  @Override
  public long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
    Unsupported.unless(generatedKeys == NO_GENERATED_KEYS, "generated keys");
    return executeLargeUpdate(sql);
  }

  @Override
  public long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
    throw Unsupported.feature("generated keys");
  }

  @Override
  public long executeLargeUpdate(String sql, String[] keyColumns) throws SQLException {
    throw Unsupported.feature("generated keys");
  }

  static int saturated(long count) {
    return (int) Math.min(count, Integer.MAX_VALUE);
  }
}
