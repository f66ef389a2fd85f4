package dev.tacitdb.planner;

import com.google.common.base.Suppliers;
import dev.tacitdb.planner.binding.Binder;
import dev.tacitdb.planner.binding.Bound;
import dev.tacitdb.planner.binding.Formulas;
import dev.tacitdb.planner.binding.SequencePlaces;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.hint.Hint;
import dev.tacitdb.planner.optimize.Insight;
import dev.tacitdb.planner.optimize.Optimized;
import dev.tacitdb.planner.optimize.Optimizer;
import dev.tacitdb.planner.optimize.Origins;
import dev.tacitdb.planner.optimize.PlanSearch;
import dev.tacitdb.planner.optimize.Samples;
import dev.tacitdb.planner.optimize.forecast.Forecast;
import dev.tacitdb.planner.shape.Environment;
import dev.tacitdb.planner.split.Division;
import dev.tacitdb.planner.split.Price;
import dev.tacitdb.planner.split.Splitter;
import dev.tacitdb.planner.value.TypedNull;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds a statement, divides it, and has the engine's parts planned. */
record Preparer(
    PlanService server,
    Mode mode,
    Distribute distribute,
    long maxClientRows,
    Environment environment,
    @Nullable Samples samples) {
  Prepared prepare(ParsedStatement parsed, List<@Nullable Object> arguments, Catalog catalog)
      throws SQLException {
    Bound bound = Binder.bind(catalog, parsed.freshShape(), TypedNull.asSpecimens(arguments));
    Supplier<Command.Run> whole = () -> bound.run(bound.plan(), parsed.shape(), List.of(arguments));
    boolean sensitive = touchesObliviousTable(bound.plan(), catalog);
    Division division =
        new Splitter(
                bound.plan(),
                bound.secrets().size(),
                parsed.listsCatalog(),
                catalog,
                maxClientRows,
                part -> price(part, whole.get(), sensitive, catalog))
            .divide(bound.aliases(), parsed.readsOnlyCatalog());
    // The rule on plain steps follows constants and rows through one plan only.
    boolean divided = division.driver() != null || !division.derived().isEmpty();
    var insight =
        new Insight(
            Suppliers.memoize(() -> whole.get().parameters()),
            (table, rule) ->
                Formulas.generation(
                    catalog, environment, table, table.columns().get(rule.column()), rule.text()),
            samples);
    List<Optimized> parts = new ArrayList<>();
    for (Division.Part part : division.parts()) {
      var origins = new Origins(part.aliases(), bound.secrets(), divided && sensitive);
      List<Hint> hints =
          parsed.hints().stream()
              .filter(hint -> division.parts().size() == 1 || concerns(hint, part))
              .toList();
      parts.add(
          checked(optimizer(division).optimize(part.plan(), catalog, origins, hints, insight)));
    }
    return Prepared.of(bound, division, parts, catalog);
  }

  /** With the sizes that its runs have revealed. The split stays where it is. */
  Prepared searchAgain(Prepared old, Catalog catalog) throws SQLException {
    List<Optimized> parts = new ArrayList<>();
    for (Optimized part : old.parts()) {
      parts.add(
          part.isStale() ? checked(optimizer(old.division()).reoptimize(part, catalog)) : part);
    }
    return new Prepared(old.bound(), old.division(), parts, old.slots());
  }

  private Optimizer optimizer(Division division) {
    return new Optimizer(
        server, division.driver() == null ? mode : Division.ofFetches(mode), distribute);
  }

  private static Optimized checked(Optimized optimized) {
    SequencePlaces.check(optimized.plan());
    return optimized;
  }

  /** The driver runs this search itself, so the server has no say in where the split falls. */
  private Price price(Division.Part part, Command.Run whole, boolean sensitive, Catalog catalog) {
    try {
      Optimized fetch =
          new Optimizer(new PlanSearch(), Division.ofFetches(mode))
              .optimize(
                  part.plan(),
                  catalog,
                  new Origins(part.aliases(), List.of(), sensitive),
                  List.of());
      var run =
          new Command.Run(
              fetch.plan(), whole.parameters(), whole.values(), whole.counts(), List.of());
      Forecast forecast = fetch.forecast(run, catalog);
      int last = fetch.plan().steps().size() - 1;
      return Price.ofFetch(
          forecast.totalNanos(), forecast.slots(last), forecast.planes(last), maxClientRows);
    } catch (SQLException e) {
      throw Refusal.of(e);
    }
  }

  private static boolean concerns(Hint hint, Division.Part part) {
    return part.aliases().values().containsAll(hint.tables());
  }

  private static boolean touchesObliviousTable(Plan plan, Catalog catalog) {
    Stream<Integer> read =
        plan.steps().stream()
            .filter(Step.Scan.class::isInstance)
            .map(step -> ((Step.Scan) step).table());
    Stream<Integer> written =
        plan.sink() instanceof Plan.Write write ? Stream.of(write.table()) : Stream.empty();
    return Stream.concat(read, written).anyMatch(id -> !catalog.table(id).options().encrypted());
  }
}
