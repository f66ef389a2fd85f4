package dev.tacitdb.planner.relational;

import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelHomogeneousShuttle;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/** Joins a subquery to the rows whose values its placeholders stand for. */
final class Correlation {
  private final Terms terms;
  private final Map<RexNode, RexNode> outerValues;
  private final PullUp pullUp;

  /** The outer rows joined with a subquery, and the subquery's columns there. */
  record Joined(RelNode rel, List<RexNode> columns) {}

  Correlation(Terms terms, Map<RexNode, RexNode> outerValues) {
    this.terms = terms;
    this.outerValues = outerValues;
    this.pullUp = new PullUp(terms, outerValues.keySet());
  }

  boolean canJoin(RelNode subquery) {
    return pullUp.from(subquery) != null;
  }

  /** A semi, anti or mark join, or null if the correlation cannot become its condition. */
  @Nullable RelNode join(RelNode outer, RelNode subquery, JoinRelType type) {
    PullUp.Pulled pulled = pullUp.from(subquery);
    return pulled == null ? null : join(outer, pulled, type).rel();
  }

  /** Adds the values of an aggregate without keys. A count is NULL where it has no rows. */
  Joined joinAggregate(RelNode outer, Aggregate aggregate) {
    if (!pullUp.isCorrelated(aggregate)) {
      return join(outer, PullUp.Pulled.whole(aggregate), JoinRelType.INNER);
    }
    PullUp.Pulled pulled = pullUp.grouped(aggregate);
    return pulled == null ? correlate(outer, aggregate) : join(outer, pulled, JoinRelType.LEFT);
  }

  /** Moves a subquery's expressions out, given where the columns that they read now are. */
  List<RexNode> bind(List<RexNode> expressions, List<RexNode> columns) {
    return Terms.rewriting(
            node ->
                node instanceof RexInputRef column
                    ? columns.get(column.getIndex())
                    : outerValues.getOrDefault(node, node))
        .apply(expressions);
  }

  private Joined join(RelNode outer, PullUp.Pulled pulled, JoinRelType type) {
    List<RexNode> shifted = RexUtil.shift(Terms.columns(pulled.rel()), Terms.width(outer));
    RelNode joined = terms.join(outer, pulled.rel(), type, bind(pulled.conditions(), shifted));
    return new Joined(joined, bind(pulled.columns(), shifted));
  }

  /** The general case, which Calcite's decorrelator takes from here. */
  private Joined correlate(RelNode outer, RelNode subquery) {
    RexBuilder builder = outer.getCluster().getRexBuilder();
    CorrelationId id = outer.getCluster().createCorrel();
    RexNode row = builder.makeCorrel(outer.getRowType(), id);
    RexShuttle asFields =
        Terms.rewriting(
            node ->
                node instanceof RexInputRef ref
                    ? builder.makeFieldAccess(row, ref.getIndex())
                    : node);
    RexShuttle binding =
        Terms.rewriting(
            node -> {
              RexNode value = outerValues.get(node);
              return value == null ? node : value.accept(asFields);
            });
    RelNode inner =
        subquery.accept(
            new RelHomogeneousShuttle() {
              @Override
              public RelNode visit(RelNode rel) {
                return super.visit(rel).accept(binding);
              }
            });
    var used = RelOptUtil.correlationColumns(id, inner);
    RelNode joined =
        used.isEmpty()
            ? terms.join(outer, inner, JoinRelType.INNER, List.of())
            : LogicalCorrelate.create(outer, inner, List.of(), id, used, JoinRelType.LEFT);
    return new Joined(
        joined, Terms.columns(joined).subList(Terms.width(outer), Terms.width(joined)));
  }
}
