package dev.tacitdb.jdbc;

import dev.tacitdb.driver.session.DatabaseSession;
import dev.tacitdb.driver.url.ConnectionUrl;
import dev.tacitdb.jdbc.metadata.TacitDatabaseMetaData;
import dev.tacitdb.jdbc.value.Bounds;
import dev.tacitdb.planner.SessionCommand;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A connection to one database. */
public final class TacitConnection extends AbstractConnection {
  private final String address;
  private final DatabaseSession session;

  TacitConnection(ConnectionUrl url) throws SQLException {
    address = url.address();
    session = new DatabaseSession(url);
  }

  /** The schema as it is now, for Tacit's own commands. */
  public Catalog catalog() throws SQLException {
    return open().catalog();
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    return new TacitDatabaseMetaData(this, open(), address);
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    return open().autoCommit();
  }

  @Override
  public void setAutoCommit(boolean on) throws SQLException {
    open().setAutoCommit(on);
  }

  @Override
  public void commit() throws SQLException {
    withoutAutoCommit().commit();
  }

  @Override
  public void rollback() throws SQLException {
    withoutAutoCommit().rollback();
  }

  @Override
  public Savepoint setSavepoint() throws SQLException {
    return setSavepoint(null);
  }

  @Override
  public Savepoint setSavepoint(@Nullable String name) throws SQLException {
    TacitSavepoint savepoint = TacitSavepoint.next(name);
    withoutAutoCommit().steer(new SessionCommand.Savepoint(savepoint.sqlName()));
    return savepoint;
  }

  @Override
  public void rollback(Savepoint savepoint) throws SQLException {
    withoutAutoCommit()
        .steer(new SessionCommand.RollBackTo(TacitSavepoint.from(savepoint).sqlName()));
  }

  @Override
  public void releaseSavepoint(Savepoint savepoint) throws SQLException {
    withoutAutoCommit().steer(new SessionCommand.Release(TacitSavepoint.from(savepoint).sqlName()));
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    return open().readOnly();
  }

  @Override
  public void setReadOnly(boolean on) throws SQLException {
    open().setReadOnly(on);
  }

  @Override
  public int getNetworkTimeout() throws SQLException {
    return open().timeoutMillis();
  }

  @Override
  public void setNetworkTimeout(Executor executor, int millis) throws SQLException {
    open().setTimeoutMillis(Bounds.nonNegative("timeout", millis));
  }

  @Override
  public boolean isValid(int seconds) throws SQLException {
    long millis = TimeUnit.SECONDS.toMillis(Bounds.nonNegative("timeout", seconds));
    try {
      session.ping((int) Math.min(millis, Integer.MAX_VALUE));
      return true;
    } catch (SQLException e) {
      return false;
    }
  }

  @Override
  public boolean isClosed() {
    return session.isClosed();
  }

  @Override
  public void close() throws SQLException {
    session.close();
  }

  @Override
  public void abort(@Nullable Executor executor) throws SQLException {
    if (executor == null) {
      throw SqlState.INVALID_PARAMETER_VALUE.exception("abort needs an executor");
    }
    session.close();
  }

  @Override
  DatabaseSession open() throws SQLException {
    session.checkOpen();
    return session;
  }

  private DatabaseSession withoutAutoCommit() throws SQLException {
    if (getAutoCommit()) {
      throw SqlState.NO_ACTIVE_SQL_TRANSACTION.exception(
          "Autocommit is on, so there is no transaction. Call setAutoCommit(false) first");
    }
    return session;
  }
}
