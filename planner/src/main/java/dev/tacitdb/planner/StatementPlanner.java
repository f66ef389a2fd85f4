package dev.tacitdb.planner;

import static dev.tacitdb.planner.error.Failures.reporting;

import dev.tacitdb.planner.binding.Binder;
import dev.tacitdb.planner.binding.Bound;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.explain.ExplainOptions;
import dev.tacitdb.planner.explain.Explanation;
import dev.tacitdb.planner.explain.SplitExplanation;
import dev.tacitdb.planner.finish.Allowance;
import dev.tacitdb.planner.optimize.Optimized;
import dev.tacitdb.planner.optimize.forecast.Forecast;
import dev.tacitdb.planner.shape.Environment;
import dev.tacitdb.planner.syntax.Statement;
import dev.tacitdb.planner.value.TypedNull;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plan.Plan;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns one connection's SQL into commands. It is used by one thread at a time. */
public final class StatementPlanner {
  private final CatalogSource catalog;
  private final Environment environment;
  private final Mode mode;
  private final Allowance allowance;
  private final Preparer preparer;
  private final StatementCache cache = new StatementCache();

  /** The user is the one whom CURRENT_USER means. */
  public StatementPlanner(CatalogSource catalog, PlanService server, String user, Mode mode) {
    this(catalog, server, user, mode, Distribute.AUTO, Allowance.UNLIMITED);
  }

  public StatementPlanner(
      CatalogSource catalog,
      PlanService server,
      String user,
      Mode mode,
      Distribute distribute,
      Allowance allowance) {
    this.environment = new Environment(user);
    this.catalog = catalog;
    this.mode = mode;
    this.allowance = allowance;
    this.preparer =
        new Preparer(server, mode, distribute, allowance.maxClientRows(), environment, null);
  }

  /** Parses one statement, which may end in a semicolon. This needs no catalog. */
  public ParsedStatement parse(String sql) throws SQLException {
    return reporting(() -> new ParsedStatement(sql, environment));
  }

  public Environment environment() {
    return environment;
  }

  /** Sets what now() gives from here on, as a transaction is about to begin. */
  public void restartClock() {
    environment.restartClock();
  }

  /**
   * What to do for a statement.
   *
   * @param arguments for its question marks: null, or a Boolean, Short, Integer, Long, BigDecimal,
   *     Float, Double, String, LocalDate, LocalDateTime or {@link TypedNull}
   */
  public Command plan(ParsedStatement parsed, List<@Nullable Object> arguments)
      throws SQLException {
    Statement statement = parsed.statement();
    ExplainOptions options = parsed.explain();
    if (options != null) {
      return reporting(() -> explain(options, parsed, arguments));
    }
    if (statement instanceof Statement.Data) {
      return reporting(() -> run(parsed, List.of(arguments)));
    }
    if (statement instanceof Statement.Direct direct) {
      return direct.command();
    }
    if (statement instanceof Statement.Empty) {
      return new Command.Done();
    }
    if (statement instanceof Statement.Analyze) {
      cache.clear();
    }
    return reporting(
        () -> SchemaCommands.of(parsed, arguments, catalog.fetch(), environment, mode));
  }

  /** A batch of a set-oriented INSERT, which has at least one entry, as one statement. */
  public Command.Run planBatch(ParsedStatement parsed, List<List<@Nullable Object>> argumentRows)
      throws SQLException {
    if (!parsed.isSetOriented() || argumentRows.isEmpty()) {
      throw new IllegalArgumentException("Not a batch of a set-oriented INSERT");
    }
    if (reporting(() -> run(parsed, argumentRows)) instanceof Command.Run run) {
      return run;
    }
    throw Refusal.unsupported("A function of the driver's in a batch's RETURNING").toSqlException();
  }

  /** Tells the server nothing. */
  public Description describe(ParsedStatement parsed) throws SQLException {
    if (parsed.statement() instanceof Statement.CreateTableAs create) {
      var query = reporting(() -> new ParsedStatement(create.query().data(), environment));
      return new Description(describe(query).parameters(), List.of());
    }
    if (!(parsed.statement() instanceof Statement.Data)) {
      return new Description(List.of(), List.of());
    }
    int count = parsed.parameterCount();
    return reporting(
        () -> {
          Catalog fetched = catalog.fetch();
          ParsedStatement spelled = parsed.against(fetched);
          Bound bound =
              Binder.bind(fetched, spelled.freshShape(), Collections.nCopies(count, null));
          return new Description(
              bound.argumentTypes(spelled.shape(), count),
              parsed.explain() == null ? bound.columns() : Explanation.COLUMNS);
        });
  }

  /** Notes what a run of a plan revealed at a step: a size, or 1 if it had many groups. */
  public void observe(Plan plan, int step, long size) {
    Optimized optimized = cache.find(plan);
    if (optimized != null) {
      optimized.observe(step, size);
    }
  }

  /** No engine will say that a plan which does not run is stale, so the catalog is fetched. */
  private Command explain(
      ExplainOptions options, ParsedStatement parsed, List<@Nullable Object> arguments)
      throws SQLException {
    catalog.fetch();
    Command command = run(parsed, List.of(arguments));
    Catalog known = catalog.known();
    Function<Command.Run, Forecast> forecasts = run -> forecast(run, known);
    if (command instanceof Command.Split split) {
      return split.explained(
          new SplitExplanation(options, split, known, mode, allowance.maxClientRows(), forecasts));
    }
    var run = (Command.Run) command;
    return new Command.Explain(
        run, new Explanation(options, run, known, mode, forecasts.apply(run)));
  }

  private Forecast forecast(Command.Run run, Catalog known) {
    return Objects.requireNonNull(cache.find(run.plan())).forecast(run, known);
  }

  private Command run(ParsedStatement parsed, List<List<@Nullable Object>> argumentRows)
      throws SQLException {
    for (List<@Nullable Object> arguments : argumentRows) {
      if (arguments.size() != parsed.parameterCount()) {
        throw SqlState.INVALID_PARAMETER_VALUE.exception(
            "The statement needs %d arguments, and has %d"
                .formatted(parsed.parameterCount(), arguments.size()));
      }
    }
    Catalog known = catalog.known();
    try {
      return feed(parsed, known, argumentRows);
    } catch (Refusal refusal) {
      // A value that is refused here never reaches the engine, which would say if a plan is stale.
      Catalog fetched = catalog.fetch();
      if (fetched.version() == known.version()) {
        throw refusal;
      }
      return feed(parsed, fetched, argumentRows);
    }
  }

  private Command feed(
      ParsedStatement written, Catalog given, List<List<@Nullable Object>> argumentRows)
      throws SQLException {
    List<@Nullable Object> arguments = argumentRows.get(0);
    Catalog known = given;
    ParsedStatement parsed = written.against(known);
    if (parsed.readsOnlyCatalog()) {
      known = catalog.fetch();
      parsed = written.against(known);
    }
    Prepared old = cached(parsed, known, arguments);
    Prepared prepared;
    if (old == null || old.isOutgrown(known)) {
      String oldKey = parsed.key();
      known = catalog.fetch();
      parsed = written.against(known);
      prepared = preparer.prepare(parsed, arguments, known);
      cache.put(parsed.key(), parsed.key().equals(oldKey) ? old : null, prepared);
    } else if (old.isStale()) {
      prepared = preparer.searchAgain(old, known);
      cache.put(parsed.key(), old, prepared);
    } else {
      prepared = old;
    }
    return prepared.command(parsed.shape(), argumentRows, allowance);
  }

  private @Nullable Prepared cached(
      ParsedStatement parsed, Catalog known, List<@Nullable Object> arguments) {
    return cache.find(
        parsed.key(),
        cached ->
            cached.bound().plan().schemaVersion() == known.version()
                && cached.serves(parsed.shape(), arguments));
  }
}
