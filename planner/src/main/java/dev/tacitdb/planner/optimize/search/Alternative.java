package dev.tacitdb.planner.optimize.search;

import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.Point;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;

/** A physical operator: one way to reach a point, and the choices that it takes. */
final class Alternative extends AbstractRelNode {
  private final Point point;
  private final List<Choice> choices;
  private final double cost;
  private final List<RelNode> inputs;

  Alternative(
      RelOptCluster cluster,
      RelTraitSet traits,
      Point point,
      List<Choice> choices,
      double cost,
      List<RelNode> inputs) {
    super(cluster, traits);
    this.point = point;
    this.choices = choices;
    this.cost = cost;
    this.inputs = inputs;
  }

  List<Choice> choices() {
    return choices;
  }

  @Override
  public List<RelNode> getInputs() {
    return inputs;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> newInputs) {
    return new Alternative(getCluster(), traits, point, choices, cost, newInputs);
  }

  @Override
  public RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery metadata) {
    return planner.getCostFactory().makeCost(cost, 0, 0);
  }

  /** Columns matter to the search only through costs, so rows have no fields. */
  @Override
  protected RelDataType deriveRowType() {
    return getCluster().getTypeFactory().createStructType(List.of(), List.of());
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    for (int i = 0; i < inputs.size(); i++) {
      writer.input("input#" + i, inputs.get(i));
    }
    return writer.item("point", point).item("choices", choices);
  }
}
