package dev.tacitdb.driver.session;

import dev.tacitdb.driver.login.Login;
import dev.tacitdb.driver.url.ConnectionUrl;
import dev.tacitdb.driver.wire.EngineChannel;
import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.ParsedStatement;
import dev.tacitdb.planner.SessionCommand;
import dev.tacitdb.planner.StatementPlanner;
import dev.tacitdb.planner.UserCommand;
import dev.tacitdb.planner.finish.Allowance;
import dev.tacitdb.planner.settings.Setting;
import dev.tacitdb.planner.settings.Settings;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.SqlState;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks that a session may do what a command asks, and hands it to the runner of its kind. */
final class CommandRunner {
  private final Transaction transaction;
  private final StatementPlanner planner;
  private final Settings settings;
  private final Mode mode;
  private final EngineSettings engine;
  private final PlanRunner plans;
  private final SplitRunner splits;
  private final SchemaRunner schema;
  private final UserRunner users;
  private Consumer<SQLWarning> warnings = warning -> {};
  private volatile boolean readOnly;

  CommandRunner(
      Login login,
      CatalogCache catalog,
      Transaction transaction,
      StatementPlanner planner,
      ConnectionUrl url,
      Allowance allowance)
      throws SQLException {
    EngineChannel channel = login.channel();
    this.transaction = transaction;
    this.planner = planner;
    mode = url.mode();
    settings = planner.environment().settings();
    engine = new EngineSettings(channel, mode);
    plans = new PlanRunner(channel, catalog, transaction, planner, engine, mode, url.acceptedTcb());
    splits = new SplitRunner(plans, catalog, transaction, mode, allowance);
    schema = new SchemaRunner(channel, catalog, transaction, mode);
    users = new UserRunner(channel, transaction, login.passwordRealm());
  }

  void adopt(DatabaseSession.Terms terms) {
    warnings = terms.warnings();
    plans.keepPlans(terms.paged());
  }

  boolean readOnly() {
    return readOnly;
  }

  void setReadOnly(boolean on) {
    readOnly = on;
  }

  /** Empty if the command was made for another version of the schema. */
  Optional<Result> perform(Command command) throws SQLException {
    if (command instanceof Command.Transaction control) {
      control(control);
      return Optional.of(Result.NOTHING);
    }
    if (command instanceof SessionCommand.OfSettings setting) {
      return Optional.of(settle(setting));
    }
    if (command instanceof SessionCommand steering) {
      transaction.steer(steering);
      return Optional.of(Result.NOTHING);
    }
    transaction.checkUsable();
    if (command instanceof Command.Done) {
      return Optional.of(Result.NOTHING);
    }
    if (command instanceof Command.Run run) {
      prepareToRun(run);
      return plans.run(run);
    }
    if (command instanceof Command.Split split) {
      for (Command.Run run : split.runs()) {
        prepareToRun(run);
      }
      return splits.run(split);
    }
    if (command instanceof Command.Explain explain) {
      if (explain.explanation().needsRun()) {
        prepareToRun(explain.run());
      }
      return plans.explain(explain);
    }
    prepareToWrite();
    if (command instanceof UserCommand change) {
      return users.run(change);
    }
    return schema.run(command);
  }

  /** Empty as for {@link #perform}. */
  Optional<Result> insertAll(ParsedStatement insert, List<List<@Nullable Object>> argumentRows)
      throws SQLException {
    transaction.checkUsable();
    prepareToWrite();
    return plans.runBatch(planner.planBatch(insert, argumentRows));
  }

  private Result settle(SessionCommand.OfSettings command) throws SQLException {
    transaction.checkUsable();
    Optional<Settings.Answer> answer = settings.run(command);
    if (!transaction.isOpen()) {
      settings.endTransaction(true);
    }
    return answer
        .<Result>map(given -> new Result.Query(given.columns(), given.rows().stream()))
        .orElse(Result.NOTHING);
  }

  private void control(Command.Transaction control) throws SQLException {
    if (control != Command.Transaction.BEGIN && !transaction.isExplicit()) {
      warn(SqlState.NO_ACTIVE_SQL_TRANSACTION, "There is no transaction in progress");
    } else if (control == Command.Transaction.BEGIN && transaction.isExplicit()) {
      warn(SqlState.ACTIVE_SQL_TRANSACTION, "There is already a transaction in progress");
    }
    switch (control) {
      case BEGIN -> {
        transaction.checkUsable();
        transaction.begin();
      }
      case COMMIT -> transaction.commit();
      case ROLLBACK -> transaction.rollback();
    }
  }

  private void warn(SqlState state, String message) {
    warnings.accept(new SQLWarning(message, state.code()));
  }

  private void prepareToRun(Command.Run run) throws SQLException {
    if (PlanRunner.writes(run)
        || run.movesSequence()
        || !run.plan().sink().locks().tables().isEmpty()) {
      prepareToWrite();
    }
  }

  private void prepareToWrite() throws SQLException {
    if (readOnly) {
      throw SqlState.READ_ONLY_SQL_TRANSACTION.exception(
          "The connection is read-only. Call setReadOnly(false) to write");
    }
    if (transaction.isReadOnly()) {
      throw SqlState.READ_ONLY_SQL_TRANSACTION.exception("The transaction was begun READ ONLY");
    }
    engine.setMode(mode);
    engine.setLockTimeout(settings.millis(Setting.LOCK_TIMEOUT));
  }
}
