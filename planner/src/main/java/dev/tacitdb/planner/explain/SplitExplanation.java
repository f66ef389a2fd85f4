package dev.tacitdb.planner.explain;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.finish.Batch;
import dev.tacitdb.planner.optimize.forecast.Forecast;
import dev.tacitdb.planner.split.Division;
import dev.tacitdb.planner.split.DriverBounds;
import dev.tacitdb.planner.split.DriverPlan;
import dev.tacitdb.planner.split.ReturnTrip;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Shows a split statement as one tree: its fetches, the driver's steps, and any return trip. */
public final class SplitExplanation {
  private static final String BACK = "return";

  private final ExplainOptions options;
  private final Command.Split split;
  private final Catalog catalog;
  private final Mode mode;
  private final long maxClientRows;
  private final List<EngineOperators> fetches = new ArrayList<>();
  private final DriverBounds bounds;

  public SplitExplanation(
      ExplainOptions options,
      Command.Split split,
      Catalog catalog,
      Mode mode,
      long maxClientRows,
      Function<Command.Run, Forecast> forecasts) {
    this.options = options;
    this.split = split;
    this.catalog = catalog;
    this.mode = mode;
    this.maxClientRows = maxClientRows;
    for (Command.Run run : split.fetches()) {
      fetches.add(
          new EngineOperators(
              options, run, catalog, Division.ofFetches(mode), forecasts.apply(run)));
    }
    List<Double> slots = fetches.stream().map(EngineOperators::bound).toList();
    bounds = new DriverBounds(split.plan(), slots, split.values(), split.counts());
  }

  public boolean needsRun() {
    return options.analyze();
  }

  /** As an {@link Explanation}'s. */
  public List<String> rows(@Nullable SplitAnalysis analysis) {
    var tree = new SplitTree();
    List<Integer> fetched = new ArrayList<>();
    for (int i = 0; i < fetches.size(); i++) {
      Analysis ran = analysis == null ? null : analysis.fetches().get(i);
      fetched.add(tree.addFetch("fetch " + (i + 1), split.fetches().get(i), fetches.get(i), ran));
    }
    int last = addDriver(tree, fetched, analysis);
    double nanos = fetches.stream().mapToDouble(EngineOperators::totalNanos).sum();
    ReturnTrip trip = split.plan().back();
    if (trip != null) {
      addReturn(
          tree,
          last,
          new Batch(trip, bounds, mode, maxClientRows),
          analysis == null ? null : analysis.back());
    }
    var figures = new Figures(options);
    Report.Run run =
        analysis == null
            ? null
            : new Report.Run(analysis.rows(), tree.reveals(), figures.time(analysis.nanos()));
    return Explanation.rows(
        options,
        new Report(
            Explanation.modeText(mode),
            summary(),
            Leakage.ALWAYS,
            tree.operators(catalog, split.counts()),
            figures.cost(nanos),
            run));
  }

  private int addDriver(SplitTree tree, List<Integer> fetched, @Nullable SplitAnalysis analysis) {
    List<Integer> places = new ArrayList<>();
    for (Step step : split.plan().steps()) {
      int position = places.size();
      if (DriverPlan.fetchOf(step) >= 0) {
        places.add(fetched.get(DriverPlan.fetchOf(step)));
        continue;
      }
      var operator =
          new Report.Operator(
              Report.DRIVER,
              position,
              "",
              StepInputs.of(step).stream().map(places::get).toList(),
              Algorithms.inDriver(step),
              "the driver",
              List.of(),
              (long) Math.min(bounds.of(position), (double) maxClientRows),
              List.of(),
              null,
              analysis == null
                  ? null
                  : new Report.Actual(analysis.stepRows().get(position), List.of(), null));
      places.add(tree.add(operator, StepInputs.map(step, places::get)));
    }
    return places.get(places.size() - 1);
  }

  private void addReturn(SplitTree tree, int input, Batch batch, @Nullable Analysis analysis) {
    Command.Run back = Objects.requireNonNull(split.back());
    Command.Run run = back.with(new Rows(batch.bound(), List.of()));
    var forecast =
        new Forecast(
            run.plan(),
            Forecast.Counts.of(run),
            catalog,
            mode,
            step -> OptionalDouble.empty(),
            List.of());
    var withoutCosts =
        new ExplainOptions(options.analyze(), false, options.timing(), options.json());
    List<String> facts = new ArrayList<>();
    if (batch.showsRows()) {
      facts.add("the number of the driver's rows, rounded up");
    }
    if (!mode.padded() && batch.trip().hasText()) {
      facts.add("the length class of a text that is wider than its stored column");
    }
    String padding = batch.showsRows() ? "a rounded size" : "a public bound";
    tree.addReturn(
        BACK,
        run,
        new EngineOperators(withoutCosts, run, catalog, mode, forecast),
        analysis,
        new SplitTree.Upload(input, "pad the rows to " + padding + ", and send every slot", facts));
  }

  private String summary() {
    String inputs =
        switch (fetches.size()) {
          case 0 -> "the driver fetches nothing";
          case 1 -> "the driver fetches one input from the engine";
          default ->
              "the driver fetches %d inputs from the engine, in one snapshot"
                  .formatted(fetches.size());
        };
    ReturnTrip trip = split.plan().back();
    String returning = "";
    if (trip != null && !trip.returning().isEmpty()) {
      returning =
          trip.writes() ? ", finishes RETURNING" : ", adds the sequences' values to its rows";
    }
    return ("%s%s, and holds to maxClientRows=%d."
            + " The host sees each of the engine's plans, and none of the driver's steps")
        .formatted(inputs, returning, maxClientRows);
  }
}
