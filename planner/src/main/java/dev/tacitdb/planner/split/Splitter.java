package dev.tacitdb.planner.split;

import com.google.common.collect.Sets;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.evaluate.Twins;
import dev.tacitdb.planner.optimize.logical.ColumnNames;
import dev.tacitdb.planner.optimize.logical.Query;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepExpressions;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Divides a statement. One that is made of what the engine has stays whole. */
public final class Splitter {
  private final Plan logical;
  private final boolean hidesLists;
  private final Catalog catalog;
  private final Derivations derivations;
  private final long maxClientRows;
  private final Function<Division.Part, Price> pricing;

  /**
   * The function prices a fetch, and must tell the server nothing. The flag is {@link
   * DriverPlan#hidesLists}.
   */
  public Splitter(
      Plan logical,
      int parameterCount,
      boolean hidesLists,
      Catalog catalog,
      long maxClientRows,
      Function<Division.Part, Price> pricing) {
    this.logical = logical;
    this.hidesLists = hidesLists;
    this.maxClientRows = maxClientRows;
    this.pricing = pricing;
    this.catalog = catalog;
    derivations = new Derivations(parameterCount);
  }

  /** The flag says that a query which has no need of the engine is to be kept from it. */
  public Division divide(Map<Integer, String> aliases, boolean prefersDriver) throws SQLException {
    List<Step> steps = logical.steps();
    boolean needsEngine =
        logical.sink() instanceof Plan.Write || steps.stream().anyMatch(Needs::engine);
    if (needsEngine) {
      steps = steps.stream().map(step -> StepExpressions.map(step, derivations::fold)).toList();
    }
    boolean needsDriver =
        hidesLists || Needs.driver(logical.sink()) || steps.stream().anyMatch(Needs::driver);
    if (!needsDriver && (needsEngine || !prefersDriver)) {
      var whole = new Plan(logical.schemaVersion(), steps, logical.sink());
      return new Division(derivations.all(), List.of(new Division.Part(whole, aliases)), null);
    }
    return split(steps, aliases, Set.of());
  }

  /** Those marks are to be the driver's. */
  private Division split(List<Step> statement, Map<Integer, String> aliases, Set<Step> marks)
      throws SQLException {
    var draft =
        new Draft(
            catalog, step -> marks.contains(step) || (hidesLists && step instanceof Step.Values));
    var trees = new Trees(draft, catalog, new ColumnNames());
    Query whole = new Preparation(trees).read(statement, aliases);
    Query query = whole;
    ReturnTrip back = null;
    if (logical.sink() instanceof Plan.Write || whole.outputs().stream().anyMatch(Needs::engine)) {
      var trip = new TripBuilder(logical.schemaVersion());
      back =
          logical.sink() instanceof Plan.Write write
              ? trip.toWrite(whole.outputs(), write)
              : trip.toDraw(whole.outputs(), logical.sink());
      query = new Query(whole.root(), trip.computed());
    }
    Map<Integer, Price> known = new HashMap<>();
    IntFunction<Price> prices =
        position ->
            known.computeIfAbsent(
                position, at -> pricing.apply(fetch(draft, at, new Plan.Reply())));
    var cutter = new Cutter(trees, derivations, prices, maxClientRows);
    List<Integer> fetched = new ArrayList<>();
    List<Step> steps =
        draft.excerpt(cutter.cut(query), at -> stepOrFetch(draft, at, fetched)).steps();
    Set<Step> scattered = Marks.scattered(draft, fetched, cutter.marks());
    if (!marks.containsAll(scattered)) {
      return split(statement, aliases, Sets.union(marks, scattered));
    }
    List<Division.Part> fetches = new ArrayList<>();
    for (int position : fetched) {
      fetches.add(fetch(draft, position, fetches.isEmpty() ? firstSink() : new Plan.Reply()));
    }
    check(steps, fetches);
    return new Division(derivations.all(), fetches, new DriverPlan(steps, hidesLists, back));
  }

  private static Step stepOrFetch(Draft draft, int position, List<Integer> fetched) {
    if (!(draft.get(position) instanceof Step.Compact)) {
      return draft.get(position);
    }
    fetched.add(position);
    return new Step.Values(~(fetched.size() - 1), draft.types(position));
  }

  /** A writer queues for its table before it reads, or else it could meet a conflict. */
  private Plan.Sink firstSink() {
    if (!(logical.sink() instanceof Plan.Write write)) {
      return logical.sink();
    }
    List<Integer> tables =
        Stream.concat(Stream.of(write.table()), write.locks().tables().stream())
            .distinct()
            .toList();
    return new Plan.Reply(new Plan.Locks(tables, write.locks().waits(), false));
  }

  private Division.Part fetch(Draft draft, int position, Plan.Sink sink) {
    Excerpt part = draft.excerpt(((Step.Compact) draft.get(position)).input(), draft::get);
    return new Division.Part(new Plan(logical.schemaVersion(), part.steps(), sink), part.aliases());
  }

  /** Before anything runs. */
  private static void check(List<Step> driver, List<Division.Part> fetches) {
    if (fetches.stream()
        .flatMap(part -> Needs.terms(part.plan().steps()))
        .anyMatch(Preparation::isDefault)) {
      throw Refusal.unsupported("DEFAULT in some rows of a VALUES list that needs the driver");
    }
    if (driver.stream().anyMatch(Needs::engine)) {
      throw Refusal.unsupported("A sequence or a default within the driver's part of a statement");
    }
    Needs.terms(driver)
        .filter(Expr.Call.class::isInstance)
        .forEach(call -> Twins.of(((Expr.Call) call).operator()));
  }
}
