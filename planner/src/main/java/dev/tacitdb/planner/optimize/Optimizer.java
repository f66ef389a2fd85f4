package dev.tacitdb.planner.optimize;

import dev.tacitdb.planner.Distribute;
import dev.tacitdb.planner.PlanService;
import dev.tacitdb.planner.hint.Hint;
import dev.tacitdb.planner.optimize.approve.Agenda;
import dev.tacitdb.planner.optimize.approve.Approved;
import dev.tacitdb.planner.optimize.logical.ConstantTest;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.planner.optimize.logical.Precomputed;
import dev.tacitdb.planner.optimize.logical.Query;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.Estimates;
import dev.tacitdb.planner.optimize.problem.Messages;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.PlainSteps;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The driver's side of planning: asks the server for choices, and applies those it approves. */
public final class Optimizer {
  private final PlanService server;
  private final Mode mode;
  private final Distribute distribute;

  public Optimizer(PlanService server) {
    this(server, Mode.OBLIVIOUS);
  }

  public Optimizer(PlanService server, Mode mode) {
    this(server, mode, Distribute.NEVER);
  }

  public Optimizer(PlanService server, Mode mode, Distribute distribute) {
    this.distribute = distribute;
    this.server = server;
    this.mode = mode;
  }

  public Optimized optimize(Plan logical, Catalog catalog) throws SQLException {
    return optimize(logical, catalog, Origins.NONE, List.of());
  }

  /** It matches no generated column. */
  public Optimized optimize(Plan logical, Catalog catalog, Origins origins, List<Hint> hints)
      throws SQLException {
    Query query = Query.normalize(logical, catalog, origins.aliases(), mode, same -> same);
    Agenda agenda = agenda(query, logical, catalog, origins, hints);
    return search(logical, agenda, new Observations(), catalog, List.of());
  }

  public Optimized optimize(
      Plan logical, Catalog catalog, Origins origins, List<Hint> hints, Insight insight)
      throws SQLException {
    // In padded mode no constant may decide a plan.
    var precomputed =
        new Precomputed(
            insight.formulas(),
            mode.padded() ? Optional.empty() : Optional.of(insight.parameters()));
    Query query = Query.normalize(logical, catalog, origins.aliases(), mode, precomputed::apply);
    Agenda agenda = agenda(query, logical, catalog, origins, hints);
    var expected = new Observations();
    for (var filter : agenda.tableFilters().entrySet()) {
      var scan = (Node.Scan) filter.getValue().input();
      insight
          .share(scan, filter.getValue().conjuncts(), precomputed)
          .ifPresent(
              share ->
                  expected.addSize(
                      filter.getKey(), (long) Math.ceil(share * (double) scan.table().slots())));
    }
    return search(logical, agenda, expected, catalog, precomputed.tests());
  }

  private Agenda agenda(
      Query query, Plan logical, Catalog catalog, Origins origins, List<Hint> hints) {
    Function<List<Step>, List<Integer>> plainSteps =
        steps ->
            mode.padded() || origins.sensitive()
                ? List.of()
                : PlainSteps.of(steps, logical.sink(), catalog, origins::secretOf);
    return new Agenda(query, hints, mode, logical.steps(), plainSteps);
  }

  /** Searches again, with the sizes that runs of {@code old} have revealed. */
  public Optimized reoptimize(Optimized old, Catalog catalog) throws SQLException {
    return search(
        old.plan(), old.agenda(), old.observations().nextRound(), catalog, old.constantTests());
  }

  private Optimized search(
      Plan earlier, Agenda agenda, Observations seen, Catalog catalog, List<ConstantTest> tests)
      throws SQLException {
    Problem problem = seen.describe(agenda, catalog);
    List<Choice> choices =
        new ArrayList<>(Messages.choices(server.search(Messages.request(problem))));
    Optional<Choice.Cluster> offer =
        choices.stream()
            .filter(Choice.Cluster.class::isInstance)
            .map(Choice.Cluster.class::cast)
            .findFirst();
    offer.ifPresent(choices::remove);
    Approved approved = agenda.approve(problem, choices, catalog);
    List<Step> steps = approved.steps();
    var plan = new Plan(earlier.schemaVersion(), steps, earlier.sink(), agenda.plain(steps));
    var estimates = new Estimates(problem);
    Function<Plan, Optimized> of =
        each -> new Optimized(each, mode, agenda, approved.points(), estimates, seen, tests);
    return of.apply(
        ClusterChoice.of(plan, distribute, offer, () -> of.apply(plan).forecastOfAnyRun(catalog)));
  }
}
