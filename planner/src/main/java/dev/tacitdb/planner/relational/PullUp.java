package dev.tacitdb.planner.relational;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Pulls a subquery's correlated conditions up to its top, where they can be a join's. Unlike
 * general decorrelation this needs no second copy of the outer query. It gives null where it
 * cannot.
 */
final class PullUp {
  private final Terms terms;
  private final Dependence dependence;
  private final boolean rowByRow;

  /** The subquery is {@code columns} of the rows of {@code rel} that meet {@code conditions}. */
  record Pulled(RelNode rel, List<RexNode> columns, List<RexNode> conditions) {
    static Pulled whole(RelNode rel) {
      return new Pulled(rel, Terms.columns(rel), List.of());
    }

    List<RexNode> inline(List<RexNode> expressions) {
      return Terms.inlining(columns).apply(expressions);
    }
  }

  PullUp(Terms terms, Set<RexNode> placeholders, boolean rowByRow) {
    this.rowByRow = rowByRow;
    this.terms = terms;
    this.dependence = new Dependence(placeholders, Set.of());
  }

  boolean isCorrelated(RelNode rel) {
    return dependence.holds(rel);
  }

  private boolean isCorrelated(RexNode node) {
    return dependence.holds(node);
  }

  @Nullable Pulled from(RelNode rel) {
    if (!isCorrelated(rel)) {
      return Pulled.whole(rel);
    }
    if (dependence.drawsAnew(rel)) {
      return null;
    }
    if (rel instanceof Aggregate aggregate) {
      return aggregate.getGroupCount() == 0 ? null : grouped(aggregate);
    }
    if (rel instanceof Sort sort) {
      return from(new RowLimits(terms).asWindow(sort));
    }
    Pulled input = from(rel.getInput(0));
    if (input == null) {
      return null;
    }
    if (rel instanceof Project project) {
      List<RexNode> row = input.inline(project.getProjects());
      return Terms.isScalarProject(project)
          ? new Pulled(input.rel(), row, input.conditions())
          : windowed(input, row);
    }
    if (rel instanceof Filter filter) {
      return filtered(input, filter.getCondition());
    }
    return rel instanceof Join join ? joined(input, join) : null;
  }

  /** Partitions also by the inner side of each correlated equality. */
  private @Nullable Pulled windowed(Pulled input, List<RexNode> expressions) {
    List<RexNode> row = new ArrayList<>(expressions);
    List<RexNode> conditions = onKeys(input.conditions(), row);
    if (conditions == null || row.stream().anyMatch(this::isCorrelated)) {
      return null;
    }
    RelNode rel =
        Terms.project(
            input.rel(), Terms.partitioned(row, row.subList(expressions.size(), row.size())));
    return new Pulled(rel, Terms.columns(rel).subList(0, expressions.size()), conditions);
  }

  private Pulled filtered(Pulled input, RexNode condition) {
    List<RexNode> local = new ArrayList<>();
    List<RexNode> correlated = new ArrayList<>(input.conditions());
    for (RexNode conjunct : input.inline(Terms.conjuncts(condition))) {
      (isCorrelated(conjunct) ? correlated : local).add(conjunct);
    }
    return new Pulled(terms.filter(input.rel(), local), input.columns(), correlated);
  }

  /** Conditions can rise from the side whose rows a join keeps or drops one by one. */
  private @Nullable Pulled joined(Pulled left, Join join) {
    JoinRelType type = join.getJoinType();
    if (type.generatesNullsOnLeft() || isCorrelated(join.getRight())) {
      return null;
    }
    int leftWidth = Terms.width(left.rel());
    List<RexNode> pair = new ArrayList<>(left.columns());
    pair.addAll(RexUtil.shift(Terms.columns(join.getRight()), leftWidth));
    if (type == JoinRelType.INNER) {
      RelNode product = terms.join(left.rel(), join.getRight(), type, List.of());
      return filtered(new Pulled(product, pair, left.conditions()), join.getCondition());
    }
    RexNode condition = join.getCondition().accept(Terms.inlining(pair));
    if (isCorrelated(condition)) {
      return null;
    }
    RelNode joined = terms.join(left.rel(), join.getRight(), type, List.of(condition));
    List<RexNode> columns = new ArrayList<>(left.columns());
    columns.addAll(Terms.columns(joined).subList(leftWidth, Terms.width(joined)));
    return new Pulled(joined, columns, left.conditions());
  }

  /** Groups also by the inner side of each correlated equality. Empty groups are then missing. */
  @Nullable Pulled grouped(Aggregate aggregate) {
    Pulled input = from(aggregate.getInput());
    if (input == null) {
      return null;
    }
    List<RexNode> row = new ArrayList<>();
    aggregate.getGroupSet().forEach(key -> row.add(input.columns().get(key)));
    List<RexNode> conditions = onKeys(input.conditions(), row);
    if (conditions == null) {
      return null;
    }
    int keys = row.size();
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      calls.add(call.withArgList(Util.range(row.size(), row.size() + call.getArgList().size())));
      call.getArgList().forEach(column -> row.add(input.columns().get(column)));
    }
    if (row.stream().anyMatch(this::isCorrelated)) {
      return null;
    }
    RelNode groups = Terms.aggregate(Terms.project(input.rel(), row), keys, calls);
    List<RexNode> columns = Terms.columns(groups);
    columns.subList(aggregate.getGroupCount(), keys).clear();
    return new Pulled(groups, columns, conditions);
  }

  private @Nullable List<RexNode> onKeys(List<RexNode> conditions, List<RexNode> keys) {
    List<RexNode> restated = new ArrayList<>();
    for (RexNode condition : conditions) {
      RexNode onKey = Terms.readsColumns(condition) ? asKey(condition, keys) : condition;
      if (onKey == null) {
        return null;
      }
      restated.add(onKey);
    }
    return restated;
  }

  /** Adds the inner side of an equality to the keys, and restates the equality over that key. */
  private @Nullable RexNode asKey(RexNode condition, List<RexNode> keys) {
    if (rowByRow || !(Terms.is(condition, "=") || Terms.is(condition, Terms.EQUALS_KEY))) {
      return null;
    }
    int innerSide = isCorrelated(Terms.operand(condition, 0)) ? 1 : 0;
    RexNode inner = Terms.operand(condition, innerSide);
    RexNode outer = Terms.operand(condition, 1 - innerSide);
    if (isCorrelated(inner) || Terms.readsColumns(outer)) {
      return null;
    }
    keys.add(inner);
    return terms.call(Terms.EQUALS_KEY, outer, new RexInputRef(keys.size() - 1, inner.getType()));
  }
}
