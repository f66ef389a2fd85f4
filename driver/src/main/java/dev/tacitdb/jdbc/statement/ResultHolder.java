package dev.tacitdb.jdbc.statement;

import dev.tacitdb.driver.session.DatabaseSession;
import dev.tacitdb.jdbc.result.Origin;
import dev.tacitdb.jdbc.value.Bounds;
import dev.tacitdb.jdbc.value.Warnings;
import dev.tacitdb.protocol.SqlState;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import org.jspecify.annotations.Nullable;

/** The part of a statement that hands out what it last gave, until it is closed. */
abstract class ResultHolder extends StatementOptions {
  final DatabaseSession session;
  final Results results = new Results(this::complete);
  final Warnings warnings = new Warnings();
  private final Connection connection;
  private boolean closeOnCompletion;
  private volatile boolean closed;

  ResultHolder(Connection connection, DatabaseSession session) {
    this.connection = connection;
    this.session = session;
  }

  /** Says whether the statement was running. */
  abstract boolean stop();

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    checkOpen();
    return results.resultSet();
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    checkOpen();
    return results.updateCount();
  }

  @Override
  public boolean getMoreResults(int current) throws SQLException {
    checkOpen();
    results.advance(
        Bounds.oneOf(
            "treatment of a result",
            current,
            CLOSE_CURRENT_RESULT,
            KEEP_CURRENT_RESULT,
            CLOSE_ALL_RESULTS));
    return results.resultSet() != null;
  }

  @Override
  public ResultSet getGeneratedKeys() throws SQLException {
    return results.keys(origin());
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return warnings.first();
  }

  @Override
  public void clearWarnings() throws SQLException {
    checkOpen();
    warnings.clear();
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

  /** If another thread is running the statement, that one discards its results. */
  @Override
  public void close() {
    closed = true;
    if (!stop()) {
      results.clear();
    }
  }

  @Override
  final void checkOpen() throws SQLException {
    session.checkOpen();
    if (closed) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.exception("The statement is closed");
    }
  }

  final Origin origin() throws SQLException {
    return new Origin(
        this,
        session,
        cursorKind,
        getFetchSize(),
        getMaxFieldSize(),
        session.zone(),
        session.commits());
  }

  private void complete() {
    if (closeOnCompletion) {
      close();
    }
  }
}
