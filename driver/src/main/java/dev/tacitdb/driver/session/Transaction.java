package dev.tacitdb.driver.session;

import dev.tacitdb.driver.wire.EngineChannel;
import dev.tacitdb.planner.SessionCommand;
import dev.tacitdb.planner.settings.Settings;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.Reply;
import dev.tacitdb.protocol.message.Request;
import java.sql.SQLException;

/**
 * Whether a connection is in a transaction, and whether that has failed. As in PostgreSQL, after an
 * error a transaction can only be ended. The driver enforces this, because the error may be a fault
 * that the engine cannot act on without showing it.
 */
final class Transaction {
  private enum State {
    NONE,
    OPEN,
    FAILED
  }

  /** How far the engine is involved. */
  private enum Reach {
    NOTHING,
    READS,
    WRITES
  }

  private final EngineChannel channel;
  private final CatalogCache catalog;
  private final Settings settings;
  private final Savepoints savepoints = new Savepoints();
  private boolean readOnly;
  private State state = State.NONE;
  private Reach reach = Reach.NOTHING;

  /** Whether the driver began it, to hold several statements together. */
  private boolean implicit;

  Transaction(EngineChannel channel, CatalogCache catalog, Settings settings) {
    this.settings = settings;
    this.channel = channel;
    this.catalog = catalog;
  }

  boolean isOpen() {
    return state != State.NONE;
  }

  boolean isExplicit() {
    return isOpen() && !implicit;
  }

  boolean hasFailed() {
    return state == State.FAILED;
  }

  boolean isReadOnly() {
    return readOnly;
  }

  /** Takes over an implicit transaction, with all that it has done. */
  void begin() {
    implicit = false;
    if (state == State.NONE) {
      state = State.OPEN;
    }
  }

  void beginImplicitly() {
    if (state == State.NONE) {
      state = State.OPEN;
      implicit = true;
    }
  }

  /** Runs work that may begin an implicit transaction, and ends that. */
  <T> T endingImplicit(Work<T> work) throws SQLException {
    try {
      return guard(work);
    } finally {
      if (implicit && !channel.isClosed()) {
        commit();
      }
    }
  }

  void checkUsable() throws SQLException {
    if (hasFailed()) {
      throw SqlState.IN_FAILED_SQL_TRANSACTION.exception(
          "An earlier statement failed, so the transaction takes no more. Roll it back");
    }
  }

  /** Notes a request that is about to go, and says whether the engine is to commit it at once. */
  boolean enlist(boolean writes) {
    if (isOpen() && reach != Reach.WRITES) {
      reach = writes ? Reach.WRITES : Reach.READS;
    }
    return !isOpen();
  }

  /** Runs a statement, whose failure is the transaction's. */
  <T> T guard(Work<T> work) throws SQLException {
    try {
      return work.run();
    } catch (SQLException | RuntimeException | Error e) {
      fail();
      throw e;
    }
  }

  void fail() {
    if (isOpen()) {
      state = State.FAILED;
    }
  }

  /** Runs several statements, in a transaction of their own unless one is open. */
  <T> T atomically(Work<T> work) throws SQLException {
    if (isOpen()) {
      return work.run();
    }
    beginImplicitly();
    return endingImplicit(work);
  }

  /**
   * Rolls back instead if the transaction has failed. Where it only read, the two are the same, and
   * sending what the application asked for keeps a fault from the host.
   */
  void commit() throws SQLException {
    end(!hasFailed() || reach != Reach.WRITES);
  }

  void rollback() throws SQLException {
    end(false);
  }

  void steer(SessionCommand command) throws SQLException {
    if (command instanceof SessionCommand.RollBackTo target) {
      rollBackTo(depthOf(target.name()));
      return;
    }
    checkUsable();
    if (command instanceof SessionCommand.Savepoint savepoint) {
      save(savepoint.name());
    } else if (command instanceof SessionCommand.Release release) {
      savepoints.keep(depthOf(release.name()));
    } else if (command instanceof SessionCommand.Modes modes) {
      if (modes.begins()) {
        begin();
      }
      readOnly = isOpen() && modes.readOnly().orElse(readOnly);
    }
  }

  private void save(String name) throws SQLException {
    requireOpen();
    enlist(false);
    channel.call(new Request.Savepoint(savepoints.nextDepth(), false)).header(Reply.Done.class);
    savepoints.add(new Savepoints.Mark(name, settings.state(), readOnly));
  }

  private void rollBackTo(int depth) throws SQLException {
    if (reach == Reach.WRITES) {
      catalog.forget();
    }
    channel.call(new Request.Savepoint(depth, true)).header(Reply.Done.class);
    savepoints.keep(depth + 1);
    settings.restore(savepoints.at(depth).settings());
    readOnly = savepoints.at(depth).readOnly();
    state = State.OPEN;
  }

  private int depthOf(String savepoint) throws SQLException {
    requireOpen();
    return savepoints.depthOf(savepoint);
  }

  private void requireOpen() throws SQLException {
    if (!isExplicit()) {
      throw SqlState.NO_ACTIVE_SQL_TRANSACTION.exception(
          "A savepoint needs a transaction. Run BEGIN, or turn autocommit off");
    }
  }

  private void end(boolean commit) throws SQLException {
    boolean succeeds = commit && !hasFailed();
    savepoints.keep(0);
    readOnly = false;
    implicit = false;
    Reach reached = reach;
    state = State.NONE;
    reach = Reach.NOTHING;
    if (reached == Reach.WRITES && !commit) {
      catalog.forget();
    }
    try {
      if (reached != Reach.NOTHING) {
        channel
            .call(commit ? new Request.Commit() : new Request.Rollback())
            .header(Reply.Done.class);
      }
    } catch (SQLException e) {
      settings.endTransaction(false);
      catalog.forget();
      throw e;
    }
    settings.endTransaction(succeeds);
  }
}
