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
import dev.tacitdb.protocol.message.ArgumentFault;
import dev.tacitdb.protocol.message.Messages;
import dev.tacitdb.protocol.message.Reply;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plane.EncodedRows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a split statement. It makes the same requests whatever the data: no row or fault of a
 * fetch is looked at until all have come, and if the driver's part fails, a batch goes back on
 * which the engine does too.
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
    return reporting(this::compute);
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
    Command.Run back = Objects.requireNonNull(split.back());
    List<List<@Nullable Object>> rows;
    Command.Run run;
    try {
      rows = finish();
      run = back.with(batch.of(rows, catalog));
      checkSize(run);
    } catch (SQLException failure) {
      allowance.cancellation().check();
      return fail(back.with(batch.failing(catalog)), failure);
    }
    Optional<Result> result = send(run);
    return result.isEmpty() || trip.returning().isEmpty()
        ? result
        : Optional.of(reporting(() -> finished(trip, rows, (Result.Query) result.get())));
  }

  /** Has the engine fail as it would on a row of its own. It returns only if the plan was stale. */
  private Optional<Result> fail(Command.Run failing, SQLException failure) throws SQLException {
    try {
      return send(failing);
    } catch (SQLException e) {
      throw ArgumentFault.DRIVER_FAILED.message().equals(e.getMessage()) ? failure : e;
    }
  }

  /** At once, since an error must undo the write. */
  private Result finished(ReturnTrip trip, List<List<@Nullable Object>> own, Result.Query reply) {
    var evaluator = new Evaluator(split.parameters(), allowance::checkNotCanceled);
    var returning = evaluator.row(trip.returning());
    List<List<@Nullable Object>> result = new ArrayList<>();
    try (Stream<List<@Nullable Object>> rows = reply.rows()) {
      for (List<@Nullable Object> replied : rows.toList()) {
        List<@Nullable Object> row = new ArrayList<>();
        if (!trip.writes()) {
          List<@Nullable Object> whole = own.get(result.size());
          row.addAll(whole.subList(trip.places().size(), whole.size()));
        }
        row.addAll(replied);
        result.add(returning.apply(row));
      }
    }
    return new Result.Query(split.columns(), result.stream());
  }

  /** Only an insert means the same in several parts. */
  private boolean mayGoInParts(Command.Run run) {
    return split.explanation() == null
        && run.plan().sink() instanceof Plan.Insert insert
        && insert.conflict() == null;
  }

  private void checkSize(Command.Run run) throws SQLException {
    if (!mayGoInParts(run)) {
      Messages.checkBodySize(
          EncodedRows.of(run.parameters()).layout().bytes()
              + EncodedRows.of(run.values().get(0)).layout().bytes());
    }
  }

  private Optional<Result> send(Command.Run run) throws SQLException {
    if (mayGoInParts(run)) {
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
