package dev.tacitdb.planner.relational;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql2rel.TopDownGeneralDecorrelator;
import org.apache.calcite.tools.RelBuilder;

/**
 * Has Calcite remove whatever correlation is left, by running each subquery for all the distinct
 * outer values at once.
 */
final class GeneralDecorrelation {
  private GeneralDecorrelation() {}

  static RelNode apply(RelNode rel) {
    if (!hasCorrelate(rel)) {
      return rel;
    }
    var builder = new Builder(rel.getCluster());
    return TopDownGeneralDecorrelator.decorrelateQuery(withCounts(rel, builder), builder);
  }

  private static boolean hasCorrelate(RelNode rel) {
    return rel instanceof Correlate
        || rel.getInputs().stream().anyMatch(GeneralDecorrelation::hasCorrelate);
  }

  /**
   * Calcite keeps the row of an aggregate over no rows only if its own COUNT is among the calls.
   */
  private static RelNode withCounts(RelNode original, RelBuilder builder) {
    List<RelNode> inputs = original.getInputs().stream().map(i -> withCounts(i, builder)).toList();
    RelNode rel = inputs.isEmpty() ? original : original.copy(original.getTraitSet(), inputs);
    if (!(rel instanceof Aggregate aggregate) || aggregate.getGroupCount() > 0) {
      return rel;
    }
    RelNode input = aggregate.getInput();
    List<AggregateCall> calls = new ArrayList<>(aggregate.getAggCallList());
    Aggregate count =
        (Aggregate) builder.push(input).aggregate(builder.groupKey(), builder.count()).build();
    calls.addAll(count.getAggCallList());
    return Terms.project(Terms.aggregate(input, 0, calls), Terms.columns(aggregate));
  }

  /** Calcite's own spells IS NOT DISTINCT FROM with OR, which cannot be a join's key. */
  private static final class Builder extends RelBuilder {
    Builder(RelOptCluster cluster) {
      super(Contexts.of(Converter.asWritten(Config.DEFAULT)), cluster, null);
    }

    @Override
    public RexNode isNotDistinctFrom(RexNode left, RexNode right) {
      return call(SqlStdOperatorTable.IS_NOT_DISTINCT_FROM, left, right);
    }
  }
}
