package dev.tacitdb.driver.session;

import static dev.tacitdb.planner.error.Failures.reporting;

import dev.tacitdb.driver.wire.Response;
import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.evaluate.Evaluator;
import dev.tacitdb.planner.explain.Analysis;
import dev.tacitdb.planner.explain.SplitAnalysis;
import dev.tacitdb.planner.finish.Allowance;
import dev.tacitdb.planner.finish.Batch;
import dev.tacitdb.planner.finish.DriverRun;
import dev.tacitdb.planner.split.Division;
import dev.tacitdb.planner.split.DriverBounds;
import dev.tacitdb.planner.split.ReturnTrip;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.Reply;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a split statement. It makes the same requests whatever the data: no row or fault of a
 * fetch is looked at until all have come, and a batch goes back even if the driver's part failed.
 */
final class SplitRun implements AutoCloseable {
  /** What came of one plan, of which nothing secret has been looked at. */
  private record Answer(Command.Run run, Response response, long nanos) {
    Analysis analysis() {
      var done = (Reply.Done) response.last().header();
      return new Analysis(response.steps(), done.revealed(), nanos, 0);
    }
  }

  private final Command.Split split;
  private final PlanRunner plans;
  private final Mode mode;
  private final Allowance allowance;
  private final long start = System.nanoTime();
  private final List<Answer> fetched = new ArrayList<>();
  private List<Long> stepRows = List.of();
  private @Nullable Answer returned;

  SplitRun(Command.Split split, PlanRunner plans, Mode mode, Allowance allowance) {
    this.split = split;
    this.plans = plans;
    this.mode = mode;
    this.allowance = allowance;
  }

  /** False if a plan was stale. */
  boolean fetch() throws SQLException {
    for (Command.Run run : split.fetches()) {
      Answer answer = ask(run, Division.ofFetches(mode));
      fetched.add(answer);
      if (answer.response().isStale()) {
        return false;
      }
    }
    return true;
  }

  /** The rows of the driver's last step. */
  List<List<@Nullable Object>> finish() throws SQLException {
    try {
      return reporting(this::compute);
    } catch (OutOfMemoryError e) {
      // All that it held is garbage by now.
      throw SqlState.OUT_OF_MEMORY.exception(
          "The driver's part of the statement does not fit the Java heap. Narrow the statement", e);
    }
  }

  private List<List<@Nullable Object>> compute() throws SQLException {
    var driver =
        new DriverRun(split.plan(), split.parameters(), split.values(), split.counts(), allowance);
    for (Answer answer : fetched) {
      var result = (Result.Query) plans.result(answer.run(), answer.response());
      try (Stream<List<@Nullable Object>> rows = result.rows()) {
        driver.add(rows);
      }
    }
    List<List<@Nullable Object>> rows = driver.result();
    stepRows = driver.rowCounts();
    return rows;
  }

  /** Finishes, and makes the return trip. Empty if that was stale. */
  Optional<Result> sendBack(CatalogCache catalogs) throws SQLException {
    ReturnTrip trip = Objects.requireNonNull(split.plan().back());
    // A column grows wider without a new version of the schema.
    Catalog catalog = trip.hasText() ? catalogs.fetch() : catalogs.known();
    if (catalog.version() != trip.plan().schemaVersion()) {
      return Optional.empty();
    }
    List<Double> slots = fetched.stream().map(a -> (double) a.response().rows().slots()).toList();
    var bounds = new DriverBounds(split.plan(), slots, split.values(), split.counts());
    var batch = new Batch(trip, bounds, mode, allowance.maxClientRows());
    Rows rows;
    try {
      rows = batch.of(finish(), catalog);
    } catch (SQLException failure) {
      allowance.cancellation().check();
      Optional<Result> blank = send(batch.of(List.of(), catalog));
      if (blank.isEmpty()) {
        return blank;
      }
      blank.get().count();
      throw failure;
    }
    Optional<Result> result = send(rows);
    return result.isEmpty() || trip.returning().isEmpty()
        ? result
        : Optional.of(reporting(() -> finished((Result.Query) result.get(), trip.returning())));
  }

  /** At once, since an error must undo the write. */
  private Result finished(Result.Query parts, List<Expr> returning) {
    var row = new Evaluator(split.parameters(), allowance::checkNotCanceled).row(returning);
    try (Stream<List<@Nullable Object>> rows = parts.rows()) {
      return new Result.Query(split.columns(), rows.map(row).toList().stream());
    }
  }

  /** Only an insert means the same in several parts. */
  private Optional<Result> send(Rows batch) throws SQLException {
    Command.Run run = Objects.requireNonNull(split.back()).with(batch);
    if (split.explanation() == null
        && run.plan().sink() instanceof Plan.Insert insert
        && insert.conflict() == null) {
      return plans.runBatch(run);
    }
    Answer answer = ask(run, mode);
    returned = answer;
    return answer.response().isStale()
        ? Optional.empty()
        : Optional.of(plans.result(run, answer.response()));
  }

  private Answer ask(Command.Run run, Mode under) throws SQLException {
    long sent = System.nanoTime();
    Response response = plans.exchange(run, under, split.explanation() != null);
    return new Answer(run, response, System.nanoTime() - sent);
  }

  SplitAnalysis analysis(Result result) {
    return new SplitAnalysis(
        fetched.stream().map(Answer::analysis).toList(),
        stepRows,
        returned == null ? null : returned.analysis(),
        System.nanoTime() - start,
        result.count());
  }

  @Override
  public void close() {
    fetched.forEach(answer -> answer.response().rows().close());
  }
}
