package dev.tacitdb.driver.session;

import dev.tacitdb.driver.attestation.Attestor;
import dev.tacitdb.driver.login.Login;
import dev.tacitdb.driver.url.ConnectionUrl;
import dev.tacitdb.driver.wire.Cancellation;
import dev.tacitdb.driver.wire.EngineChannel;
import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.Description;
import dev.tacitdb.planner.ParsedStatement;
import dev.tacitdb.planner.Rehearsal;
import dev.tacitdb.planner.SessionCommand;
import dev.tacitdb.planner.StatementPlanner;
import dev.tacitdb.planner.error.Failures;
import dev.tacitdb.planner.finish.Allowance;
import dev.tacitdb.planner.settings.Setting;
import dev.tacitdb.planner.settings.Settings;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.Request;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One connection's statements and transactions. Threads that share it take turns. */
public final class DatabaseSession implements AutoCloseable {
  private static final int MAX_STALE_RETRIES = 16;

  private final EngineChannel channel;
  private final CatalogCache catalog;
  private final Transaction transaction;
  private final StatementPlanner planner;
  private final Settings settings;
  private final CommandRunner commands;
  private final String user;
  private volatile boolean autoCommit = true;
  private volatile long commits;
  private Terms terms = Terms.none();
  private boolean together;

  /** A statement and the values of its parameters. */
  public record Invocation(ParsedStatement statement, List<@Nullable Object> arguments) {}

  /**
   * What one call of the application's asks of all the statements in it.
   *
   * @param paged whether the rows must come in the same order the next time
   */
  public record Terms(
      Cancellation cancellation, int fetchSize, boolean paged, Consumer<SQLWarning> warnings) {
    static Terms none() {
      return new Terms(new Cancellation(), 0, false, warning -> {});
    }
  }

  public DatabaseSession(ConnectionUrl url) throws SQLException {
    Rehearsal.DRIVER.start();
    Login login = Login.to(url, Attestor.intel());
    Rehearsal.DRIVER.finish();
    channel = login.channel();
    user = url.credentials().name();
    catalog = new CatalogCache(channel);
    var allowance = new Allowance(url.maxClientRows(), channel::checkNotCanceled);
    planner = new StatementPlanner(catalog, channel, user, url.mode(), url.distribute(), allowance);
    settings = planner.environment().settings();
    settings.setDefault(Setting.LOCK_TIMEOUT, Integer.toString(url.lockTimeoutMillis()));
    transaction = new Transaction(channel, catalog, settings);
    commands = new CommandRunner(login, catalog, transaction, planner, url, allowance);
  }

  /** The name with which the connection logged in. */
  public String user() {
    return user;
  }

  public synchronized ZoneId zone() {
    return settings.zone();
  }

  /** The value that application_name has unless it is SET. It stays in the driver. */
  public synchronized void nameApplication(String name) throws SQLException {
    settings.setDefault(Setting.APPLICATION_NAME, name);
  }

  /** This begins no transaction, unless it fails: the statement may not run for hours. */
  public synchronized ParsedStatement parse(String sql) throws SQLException {
    checkOpen();
    try {
      return planner.parse(sql);
    } catch (SQLException e) {
      enter();
      transaction.fail();
      throw e;
    }
  }

  public synchronized Description describe(ParsedStatement statement) throws SQLException {
    checkOpen();
    return planner.describe(statement);
  }

  public synchronized Catalog catalog() throws SQLException {
    return catalog.fetch();
  }

  /** The catalog that the last statement was planned for. */
  public synchronized Catalog knownCatalog() throws SQLException {
    return catalog.known();
  }

  /** No other thread's statements come between those of the work. */
  public synchronized <T> T under(Terms asked, Work<T> work) throws SQLException {
    adopt(asked);
    try {
      return work.run();
    } finally {
      adopt(Terms.none());
    }
  }

  /**
   * Runs several statements as PostgreSQL runs those of one message: where no transaction is open,
   * they share one.
   */
  public synchronized <T> T together(Work<T> work) throws SQLException {
    together = true;
    try {
      return transaction.endingImplicit(work);
    } finally {
      together = false;
    }
  }

  public synchronized Result execute(Invocation invocation) throws SQLException {
    return statement(
        () -> {
          Command command = plan(invocation);
          return command instanceof Command.CreateFilled filled
              ? transaction.atomically(() -> createFilled(filled, invocation.arguments()))
              : commands.perform(command);
        });
  }

  /** Runs a set-oriented statement once, for all the rows of arguments together. */
  public synchronized Result executeSet(
      ParsedStatement statement, List<List<@Nullable Object>> argumentRows) throws SQLException {
    return statement(() -> commands.insertAll(statement, argumentRows));
  }

  /** Unlike COMMIT in SQL, says so if the transaction had failed and was rolled back. */
  public synchronized void commit() throws SQLException {
    boolean failed = transaction.hasFailed();
    commits++;
    transaction.commit();
    if (failed) {
      throw SqlState.IN_FAILED_SQL_TRANSACTION.exception(
          "The transaction was rolled back, because one of its statements failed");
    }
  }

  /** How often {@link #commit} has been called. */
  public long commits() {
    return commits;
  }

  public synchronized void rollback() throws SQLException {
    transaction.rollback();
  }

  public synchronized void steer(SessionCommand command) throws SQLException {
    statement(() -> commands.perform(command));
  }

  public boolean autoCommit() {
    return autoCommit;
  }

  /** A change commits what is open, as JDBC requires. */
  public synchronized void setAutoCommit(boolean on) throws SQLException {
    if (on != autoCommit) {
      // A pool resets this on return, and must get it even if the commit fails.
      autoCommit = on;
      commit();
    }
  }

  public boolean readOnly() {
    return commands.readOnly();
  }

  public synchronized void setReadOnly(boolean on) {
    commands.setReadOnly(on);
  }

  public int timeoutMillis() {
    return channel.timeoutMillis();
  }

  public synchronized void setTimeoutMillis(int millis) throws SQLException {
    channel.setTimeoutMillis(millis);
  }

  /** Throws unless the engine answers in time. */
  public synchronized void ping(int millis) throws SQLException {
    int usualMillis = channel.timeoutMillis();
    channel.setTimeoutMillis(millis);
    channel.call(new Request.Ping());
    channel.setTimeoutMillis(usualMillis);
  }

  public void checkOpen() throws SQLException {
    channel.checkOpen();
  }

  public boolean isClosed() {
    return channel.isClosed();
  }

  /** Does not wait for a statement that another thread is running, but makes it fail. */
  @Override
  public void close() throws SQLException {
    channel.close();
  }

  private void adopt(Terms next) {
    terms = next;
    channel.workUnder(next.cancellation(), next.fetchSize());
    commands.adopt(next);
  }

  /** Without autocommit, a transaction begins with its first statement. */
  private void enter() throws SQLException {
    checkOpen();
    if (transaction.isOpen()) {
      planner.environment().startStatement();
    } else {
      planner.restartClock();
    }
    if (!autoCommit) {
      transaction.begin();
    } else if (together) {
      transaction.beginImplicitly();
    }
  }

  private Result statement(Work<Optional<Result>> attempt) throws SQLException {
    enter();
    int millis = settings.millis(Setting.STATEMENT_TIMEOUT);
    try (var timeout = terms.cancellation().timeOutAfter(millis)) {
      return transaction.guard(() -> Failures.reporting(() -> untilCurrent(attempt)));
    }
  }

  /** Repeats an attempt, with a fresh catalog, for as long as the engine calls it stale. */
  private Result untilCurrent(Work<Optional<Result>> attempt) throws SQLException {
    for (int retries = 0; retries <= MAX_STALE_RETRIES; retries++) {
      Optional<Result> result = attempt.run();
      if (result.isPresent()) {
        return result.get();
      }
      catalog.forget();
    }
    throw SqlState.SERIALIZATION_FAILURE.exception(
        "Other transactions keep changing the schema, or the rows that the statement reads. Run it again");
  }

  private Optional<Result> createFilled(
      Command.CreateFilled filled, List<@Nullable Object> arguments) throws SQLException {
    return commands.perform(filled.creation()).isEmpty()
        ? Optional.empty()
        : Optional.of(execute(new Invocation(filled.insert(), arguments)));
  }

  private Command plan(Invocation invocation) throws SQLException {
    try {
      return planner.plan(invocation.statement(), invocation.arguments());
    } catch (SQLException e) {
      // In a failed transaction, that is the first thing wrong with any statement.
      transaction.checkUsable();
      throw e;
    }
  }
}
