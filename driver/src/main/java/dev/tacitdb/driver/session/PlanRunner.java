package dev.tacitdb.driver.session;

import dev.tacitdb.driver.wire.EngineChannel;
import dev.tacitdb.driver.wire.Response;
import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.StatementPlanner;
import dev.tacitdb.planner.explain.Analysis;
import dev.tacitdb.planner.explain.Explanation;
import dev.tacitdb.protocol.Apart;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.Fault;
import dev.tacitdb.protocol.message.Messages;
import dev.tacitdb.protocol.message.Outcome;
import dev.tacitdb.protocol.message.Reply;
import dev.tacitdb.protocol.message.Request;
import dev.tacitdb.protocol.message.TableSize;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plane.EncodedRows;
import dev.tacitdb.protocol.plane.Layout;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends a plan and its secret values to the engine, and reads what came of it. */
final class PlanRunner {
  private final EngineChannel channel;
  private final CatalogCache catalog;
  private final Transaction transaction;
  private final StatementPlanner planner;
  private final EngineSettings settings;
  private final Mode mode;
  private final List<String> acceptedTcb;
  private final PlanSlots slots = new PlanSlots();
  private boolean keepsPlans;

  PlanRunner(
      EngineChannel channel,
      CatalogCache catalog,
      Transaction transaction,
      StatementPlanner planner,
      EngineSettings settings,
      Mode mode,
      List<String> acceptedTcb) {
    this.acceptedTcb = acceptedTcb;
    this.channel = channel;
    this.catalog = catalog;
    this.transaction = transaction;
    this.planner = planner;
    this.settings = settings;
    this.mode = mode;
  }

  static boolean writes(Command.Run run) {
    return !(run.plan().sink() instanceof Plan.Reply);
  }

  /** While it is on, no run prompts a new plan, which might give the rows in another order. */
  void keepPlans(boolean on) {
    keepsPlans = on;
  }

  /** Empty if the plan was stale. */
  Optional<Result> run(Command.Run run) throws SQLException {
    return send(run, EncodedRows.of(run.parameters()), encodedValues(run));
  }

  /** Empty if the plan had to run, and was stale. */
  Optional<Result> explain(Command.Explain explain) throws SQLException {
    Command.Run run = explain.run();
    if (!explain.explanation().needsRun()) {
      return Optional.of(text(explain.explanation().rows(null)));
    }
    long start = System.nanoTime();
    Response response = exchange(run, mode, true);
    long nanos = System.nanoTime() - start;
    if (response.isStale()) {
      return Optional.empty();
    }
    long rows = result(run, response).count();
    var analysis =
        new Analysis(response.steps(), response.header(Reply.Done.class).revealed(), nanos, rows);
    return Optional.of(text(explain.explanation().rows(analysis)));
  }

  /** Runs a batch's insert, in parts if its rows do not fit one message. Empty if it was stale. */
  Optional<Result> runBatch(Command.Run run) throws SQLException {
    if (run.values().size() != 1) {
      return run(run);
    }
    EncodedRows parameters = EncodedRows.of(run.parameters());
    List<EncodedRows> parts =
        EncodedRows.of(run.values().get(0))
            .split(Messages.MAX_BODY_BYTES - parameters.layout().bytes());
    return parts.size() == 1
        ? send(run, parameters, parts)
        : transaction.atomically(() -> sendParts(run, parameters, parts));
  }

  private Optional<Result> sendParts(
      Command.Run run, EncodedRows parameters, List<EncodedRows> parts) throws SQLException {
    Optional<Result> first = send(run, parameters, parts.subList(0, 1));
    if (first.isEmpty()) {
      return first;
    }
    Result whole = first.get();
    for (EncodedRows part : parts.subList(1, parts.size())) {
      Optional<Result> next = send(run, parameters, List.of(part));
      if (next.isEmpty()) {
        throw SqlState.SERIALIZATION_FAILURE.exception(
            "The schema changed during the batch. Run it again");
      }
      whole = joined(whole, next.get());
    }
    return Optional.of(whole);
  }

  private static Result joined(Result first, Result second) {
    if (first instanceof Result.Query head) {
      return new Result.Query(
          head.columns(), Stream.concat(head.rows(), ((Result.Query) second).rows()));
    }
    return new Result.Count(
        first.count() + second.count(),
        Stream.of(first, second).flatMap(part -> ((Result.Count) part).each().stream()).toList());
  }

  private static List<Integer> entryCounts(Command.Run run, Response response) {
    if (response.rows().slots() == 0) {
      return List.of();
    }
    try (Stream<List<@Nullable Object>> rows = response.rows().rows()) {
      return run.plan().sink() instanceof Plan.Insert
          ? rows.map(row -> (Integer) Objects.requireNonNull(row.get(0))).toList()
          : List.of();
    }
  }

  private Optional<Result> send(Command.Run run, EncodedRows parameters, List<EncodedRows> values)
      throws SQLException {
    Response response = exchange(run, parameters, values, mode, false);
    return response.isStale() ? Optional.empty() : Optional.of(result(run, response));
  }

  Response exchange(Command.Run run, Mode runMode, boolean analyze) throws SQLException {
    return exchange(run, EncodedRows.of(run.parameters()), encodedValues(run), runMode, analyze);
  }

  /** Settles all that shapes later requests, before the secret outcome is looked at. */
  private Response exchange(
      Command.Run run,
      EncodedRows parameters,
      List<EncodedRows> values,
      Mode runMode,
      boolean analyze)
      throws SQLException {
    settings.setMode(runMode);
    var layouts = new ArrayList<Layout>();
    long bytes = parameters.layout().bytes();
    for (EncodedRows rows : values) {
      layouts.add(rows.layout());
      bytes += rows.layout().bytes();
    }
    Messages.checkBodySize(bytes);
    var body = new ArrayList<ByteBuffer>(1 + values.size());
    body.add(parameters.planes());
    for (EncodedRows rows : values) {
      body.add(rows.planes());
    }
    PlanSlots.Slot slot = slots.claim(run.plan());
    var request =
        new Request.Execute(
            slot.index(),
            slot.held() ? null : run.plan(),
            transaction.enlist(writes(run)),
            run.counts(),
            parameters.layout(),
            layouts,
            analyze,
            run.plan().distribution() == null
                ? null
                : new Request.WorkerPolicy(acceptedTcb, Instant.now().getEpochSecond()));
    Response response = call(run.plan(), request, body);
    if (!response.isStale()) {
      slots.confirm(slot, run.plan());
      learn(run.plan(), response);
    }
    return response;
  }

  private static List<EncodedRows> encodedValues(Command.Run run) throws SQLException {
    var values = new ArrayList<EncodedRows>();
    for (Rows rows : run.values()) {
      values.add(EncodedRows.of(rows));
    }
    return values;
  }

  static Result text(List<String> lines) {
    return new Result.Query(
        Explanation.COLUMNS, lines.stream().map(Collections::<@Nullable Object>singletonList));
  }

  private Response call(Plan plan, Request request, List<ByteBuffer> body) throws SQLException {
    try {
      return Apart.run(() -> channel.call(request, body));
    } catch (SQLException e) {
      boolean denied = SqlState.INSUFFICIENT_PRIVILEGE.code().equals(e.getSQLState());
      throw denied ? Faults.denied(plan, catalog.known()) : e;
    }
  }

  private void learn(Plan plan, Response response) throws SQLException {
    for (TableSize size : response.sizes()) {
      catalog.resize(size);
    }
    for (Reply.Reveal reveal : response.header(Reply.Done.class).revealed()) {
      if (!keepsPlans && reveal.step() >= 0 && !reveal.reason().equals("STASH_OVERFLOW")) {
        planner.observe(plan, reveal.step(), reveal.value());
      }
    }
  }

  Result result(Command.Run run, Response response) throws SQLException {
    try {
      Outcome outcome = response.outcome();
      Optional<Fault> fault = outcome.fault();
      if (fault.isPresent()) {
        throw Faults.explain(fault.get(), outcome.detail(), catalog.known(), mode);
      }
      response.rows().check();
      return run.columns().isEmpty()
          ? new Result.Count(outcome.rowsWritten(), entryCounts(run, response))
          : new Result.Query(run.columns(), response.rows().rows());
    } catch (SQLException e) {
      response.rows().close();
      throw e;
    }
  }
}
