package dev.tacitdb.planner.optimize;

import dev.tacitdb.planner.Distribute;
import dev.tacitdb.planner.operators.WindowStep;
import dev.tacitdb.planner.optimize.forecast.Forecast;
import dev.tacitdb.planner.optimize.forecast.Staging;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Decides whether an approved plan runs on the cluster that its server has offered. */
final class ClusterChoice {
  /** Spark's scheduler recurses over a job's stages, and each task replays the plan. */
  private static final int MAX_STEPS = 500;

  /** Each has stages of its own. */
  private static final int STEPS_PER_WINDOW_CALL = 10;

  private ClusterChoice() {}

  static Plan of(
      Plan plan, Distribute wish, Optional<Choice.Cluster> offer, Supplier<Forecast> forecast)
      throws SQLException {
    boolean forced = wish == Distribute.ALWAYS;
    if (wish == Distribute.NEVER || (offer.isEmpty() && !forced) || !suitsCluster(plan)) {
      return plan;
    }
    Choice.Cluster cluster = checked(offer);
    var distribution =
        new Plan.Distribution(Math.max(1, cluster.cores()), cluster.partitionBytes(), forced);
    return forced || (cluster.cores() > 0 && pays(plan, distribution, cluster, forecast.get()))
        ? plan.with(distribution)
        : plan;
  }

  private static boolean pays(
      Plan plan, Plan.Distribution distribution, Choice.Cluster cluster, Forecast forecast) {
    var staging = new Staging(plan, distribution, forecast);
    int threads = cluster.serverThreads();
    double alone = forecast.sinkNanos() + (forecast.totalNanos() - forecast.sinkNanos()) / threads;
    return !staging.stages().isEmpty() && staging.nanos(threads) < alone;
  }

  /** A write stays with the server, and so does a query that only looks some keys up. */
  private static boolean suitsCluster(Plan plan) {
    return plan.sink() instanceof Plan.Reply
        && plan.steps().stream().mapToInt(ClusterChoice::weight).sum() <= MAX_STEPS
        && IntStream.range(0, plan.steps().size())
            .anyMatch(step -> !plan.plain().contains(step) && readsMany(plan.steps().get(step)));
  }

  private static int weight(Step step) {
    return step instanceof WindowStep window ? STEPS_PER_WINDOW_CALL * window.calls().size() : 1;
  }

  private static boolean readsMany(Step step) {
    return step instanceof Step.Scan
        || (step instanceof Step.Range range && range.count() == Step.Limit.ABSENT);
  }

  private static Choice.Cluster checked(Optional<Choice.Cluster> offer) throws SQLException {
    if (offer.isEmpty()) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.exception(
          "distribute=always needs a cluster, and this server has none. Start it with --spark");
    }
    Choice.Cluster cluster = offer.get();
    if (cluster.serverThreads() < 1
        || cluster.partitionBytes() < Plan.Distribution.MIN_PARTITION_BYTES
        || cluster.partitionBytes() > Plan.Distribution.MAX_PARTITION_BYTES) {
      throw SqlState.PROTOCOL_VIOLATION.exception("The server describes an impossible cluster");
    }
    return cluster;
  }
}
