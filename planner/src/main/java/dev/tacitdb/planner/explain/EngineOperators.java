package dev.tacitdb.planner.explain;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.optimize.forecast.Forecast;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is to be said of each step of one approved plan, and of its sink. */
final class EngineOperators {
  static final int ROOT = -1;
  static final String OBLIVIOUS = "the engine, obliviously";

  private static final String PLAIN = "the engine, not obliviously";
  private static final String ON_WORKERS = "the cluster's engines, obliviously";

  private final Figures figures;
  private final StageText stages;
  private final Plan plan;
  private final Bounds bounds;
  private final Leakage leakage;
  private final StepText text;
  private final Forecast forecast;

  EngineOperators(
      ExplainOptions options, Command.Run run, Catalog catalog, Mode mode, Forecast forecast) {
    this.forecast = forecast;
    figures = new Figures(options);
    plan = run.plan();
    stages = StageText.of(plan, forecast);
    bounds = new Bounds(run, catalog, mode);
    leakage = new Leakage(catalog, mode, bounds);
    text = new StepText(new StepNames(plan.steps(), catalog), run.counts());
  }

  /** The steps, then the sink. */
  List<Report.Operator> list(@Nullable Analysis analysis) {
    Map<Integer, Report.Actual> actuals = analysis == null ? Map.of() : actuals(analysis);
    List<Report.Operator> operators = new ArrayList<>();
    for (int step = 0; step < plan.steps().size(); step++) {
      operators.add(operator(step, actuals.get(step)));
    }
    operators.add(root(actuals.get(ROOT)));
    return operators;
  }

  double totalNanos() {
    return forecast.totalNanos();
  }

  /** The most slots that reach the sink. */
  double bound() {
    return bounds.ofSink(bounds.of(plan.steps().size() - 1));
  }

  private Report.Operator operator(int position, Report.@Nullable Actual actual) {
    Step step = plan.steps().get(position);
    boolean plain = plan.plain().contains(position);
    var facts = new ArrayList<>(plain ? leakage.ofPlain(step) : leakage.ofOblivious(step));
    facts.addAll(leakage.ofTests(step, forecast.constantTests()));
    return new Report.Operator(
        null,
        position,
        text.of(position, step),
        StepInputs.of(step),
        plain ? Algorithms.plain(step) : Algorithms.oblivious(step),
        plain ? PLAIN : stages.runsOnWorkers(position) ? ON_WORKERS : OBLIVIOUS,
        stages.at(position),
        (long) bounds.of(position),
        facts,
        expected(position, forecast.nanos(position)),
        actual);
  }

  private Report.Operator root(Report.@Nullable Actual actual) {
    int last = plan.steps().size() - 1;
    return new Report.Operator(
        null,
        ROOT,
        text.of(plan.sink()),
        List.of(last),
        Algorithms.of(plan.sink()),
        plan.sink() instanceof Plan.Reply ? "the engine and the driver" : OBLIVIOUS,
        List.of(),
        (long) bound(),
        leakage.of(plan.sink()),
        expected(last, forecast.sinkNanos()),
        actual);
  }

  private Report.@Nullable Expected expected(int step, double nanos) {
    long slots = Math.round(Math.min(forecast.slots(step), bounds.of(step)));
    Double cost = figures.cost(nanos);
    return cost == null ? null : new Report.Expected(slots, cost);
  }

  /** A step took the time since the report before its own, and the root took what was left. */
  private Map<Integer, Report.Actual> actuals(Analysis analysis) {
    Map<Integer, Report.Actual> actuals = new HashMap<>();
    long nanos = 0;
    long slots = 0;
    for (Analysis.Timed timed : analysis.steps()) {
      slots = timed.report().slots();
      actuals.put(
          timed.report().step(),
          new Report.Actual(
              slots,
              timed.report().methods().stream().distinct().toList(),
              figures.time(timed.nanos() - nanos)));
      nanos = timed.nanos();
    }
    actuals.put(
        ROOT,
        new Report.Actual(
            (long) bounds.ofSink((double) slots),
            List.of(),
            figures.time(analysis.nanos() - nanos)));
    return actuals;
  }
}
