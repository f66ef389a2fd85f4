package dev.tacitdb.jdbc.statement;

import static java.util.Objects.requireNonNull;

import dev.tacitdb.driver.session.DatabaseSession;
import dev.tacitdb.driver.session.Result;
import dev.tacitdb.jdbc.result.TacitResultSet;
import dev.tacitdb.planner.ParsedStatement;
import dev.tacitdb.protocol.SqlState;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs statements on a session, and holds the one result that each gives. */
abstract class AbstractStatement extends StatementOptions {
  final DatabaseSession session;
  private final Connection connection;
  private @Nullable ResultSet resultSet;
  private long updateCount = -1;
  private boolean closeOnCompletion;
  private boolean closed;

  @FunctionalInterface
  interface Batch {
    long[] run() throws SQLException;
  }

  AbstractStatement(Connection connection, DatabaseSession session) {
    this.connection = connection;
    this.session = session;
  }

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    checkOpen();
    return resultSet;
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    checkOpen();
    return updateCount;
  }

  @Override
  public boolean getMoreResults(int current) throws SQLException {
    checkOpen();
    if (current == KEEP_CURRENT_RESULT) {
      resultSet = null;
    }
    discardResult();
    return false;
  }

  @Override
  public Connection getConnection() throws SQLException {
    checkOpen();
    return connection;
  }

  @Override
  public void closeOnCompletion() throws SQLException {
    checkOpen();
    closeOnCompletion = true;
  }

  @Override
  public boolean isCloseOnCompletion() throws SQLException {
    checkOpen();
    return closeOnCompletion;
  }

  @Override
  public boolean isClosed() {
    return closed || session.isClosed();
  }

  @Override
  public void close() throws SQLException {
    closed = true;
    discardResult();
  }

  /** Returns whether the result is a result set. */
  final boolean run(DatabaseSession.Invocation invocation) throws SQLException {
    checkOpen();
    discardResult();
    Result result = session.execute(invocation);
    if (result instanceof Result.Query query) {
      long limit = getLargeMaxRows() == 0 ? Long.MAX_VALUE : getLargeMaxRows();
      resultSet =
          new TacitResultSet(
              query.columns(), query.rows().limit(limit), this, this::resultSetClosed);
      return true;
    }
    updateCount = ((Result.Count) result).rows();
    return false;
  }

  final ResultSet query(DatabaseSession.Invocation invocation) throws SQLException {
    if (!invocation.statement().isQuery()) {
      throw SqlState.NO_DATA.exception(
          "The statement gives no rows, and was not run. Use executeUpdate");
    }
    run(invocation);
    return requireNonNull(resultSet);
  }

  final long update(DatabaseSession.Invocation invocation) throws SQLException {
    checkNoQuery(invocation.statement());
    run(invocation);
    return updateCount;
  }

  /** A batch is all or nothing, so on an error each of its entries counts as failed. */
  final long[] runBatch(int size, Batch batch) throws SQLException {
    checkOpen();
    discardResult();
    try {
      return size == 0 ? new long[0] : batch.run();
    } catch (SQLException e) {
      var failure =
          new BatchUpdateException(
              e.getMessage(), e.getSQLState(), e.getErrorCode(), repeat(EXECUTE_FAILED, size), e);
      failure.setNextException(e);
      throw failure;
    }
  }

  final void checkOpen() throws SQLException {
    session.checkOpen();
    if (closed) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.exception("The statement is closed");
    }
  }

  static void checkNoQuery(ParsedStatement statement) throws SQLException {
    if (statement.isQuery()) {
      throw SqlState.TOO_MANY_RESULTS.exception(
          "The statement gives rows, and was not run. Use executeQuery");
    }
  }

  static long[] repeat(long count, int times) {
    var counts = new long[times];
    Arrays.fill(counts, count);
    return counts;
  }

  private void discardResult() throws SQLException {
    ResultSet discarded = resultSet;
    resultSet = null;
    updateCount = -1;
    if (discarded != null) {
      discarded.close();
    }
  }

  /** One that this statement discarded itself does not complete it. */
  private void resultSetClosed() throws SQLException {
    if (closeOnCompletion && resultSet != null && resultSet.isClosed()) {
      close();
    }
  }
}
