package dev.tacitdb.planner.optimize.search;

import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.Point;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.ConventionTraitDef;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.plan.volcano.RelSubset;
import org.apache.calcite.plan.volcano.VolcanoPlanner;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.jspecify.annotations.Nullable;

/**
 * The alternatives so far, in Calcite's planner. Each point is one of its equivalence sets, in
 * which it keeps the cheapest plan that satisfies each {@link Layout}.
 */
final class Memo {
  private static final Convention OBLIVIOUS = new Convention.Impl("OBLIVIOUS", RelNode.class);
  private static final RexBuilder EXPRESSIONS =
      new RexBuilder(new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT));

  /** The cheapest plan for a point that has a layout. */
  record Candidate(RelSubset subset, Layout layout, double cost) {}

  private final VolcanoPlanner planner = new VolcanoPlanner();
  private final RelOptCluster cluster;
  private final Effort effort;
  private final Map<Point, Set<RelSubset>> subsets = new HashMap<>();

  Memo(Effort effort) {
    this.effort = effort;
    planner.addRelTraitDef(ConventionTraitDef.INSTANCE);
    planner.addRelTraitDef(Layout.DEFINITION);
    cluster = RelOptCluster.create(planner, EXPRESSIONS);
    cluster.setMetadataQuerySupplier(DirectCosts::new);
  }

  /** Adds an operator whose own cost is {@code cost}, unless a known plan is as good all round. */
  void offer(
      Point point, Layout layout, double cost, List<Choice> choices, List<Candidate> inputs) {
    Set<RelSubset> known = subsets.computeIfAbsent(point, unused -> new LinkedHashSet<>());
    effort.spend(1L + known.size());
    double total = cost + inputs.stream().mapToDouble(Candidate::cost).sum();
    if (known.stream().anyMatch(other -> layout(other).satisfies(layout) && cost(other) <= total)) {
      return;
    }
    effort.keepAlternative();
    List<RelNode> rels = inputs.stream().<RelNode>map(Candidate::subset).toList();
    var alternative = new Alternative(cluster, traits(layout), point, choices, cost, rels);
    known.add(planner.ensureRegistered(alternative, known.stream().findFirst().orElse(null)));
  }

  /** The plans for a point that no other beats in cost, order and slots at once. */
  List<Candidate> candidates(Point point) {
    return subsets.getOrDefault(point, Set.of()).stream()
        .filter(subset -> layout(subset.getBestOrOriginal()).equals(layout(subset)))
        .map(subset -> new Candidate(subset, layout(subset), cost(subset)))
        .toList();
  }

  /** The choices of the cheapest plan for a point. */
  List<Choice> cheapest(Point point) {
    planner.setRoot(planner.changeTraits(candidates(point).get(0).subset(), traits(Layout.ANY)));
    List<Choice> choices = new ArrayList<>();
    collect(planner.findBestExp(), choices);
    return choices;
  }

  private static void collect(RelNode plan, List<Choice> choices) {
    plan.getInputs().forEach(input -> collect(input, choices));
    choices.addAll(((Alternative) plan).choices());
  }

  private RelTraitSet traits(Layout layout) {
    return cluster.traitSetOf(OBLIVIOUS).replace(layout);
  }

  private static Layout layout(RelNode rel) {
    return Objects.requireNonNull(rel.getTraitSet().getTrait(Layout.DEFINITION));
  }

  private double cost(RelSubset subset) {
    return Objects.requireNonNull(planner.getCost(subset, cluster.getMetadataQuery())).getRows();
  }

  /** Calcite's own dispatch would compile a handler at run time, only to make this call. */
  private static final class DirectCosts extends RelMetadataQuery {
    @Override
    public @Nullable RelOptCost getNonCumulativeCost(RelNode rel) {
      return rel.computeSelfCost(rel.getCluster().getPlanner(), this);
    }
  }
}
