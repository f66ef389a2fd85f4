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
import org.jspecify.annotations.Nullable;

/**
 * Pulls a subquery's correlated conditions up to its top, where they can be a join's. Unlike
 * general decorrelation this needs no second copy of the outer query. It gives null where it
 * cannot.
 */
final class PullUp {
  private final Terms terms;
  private final Set<RexNode> placeholders;

  /** The subquery is {@code columns} of the rows of {@code rel} that meet {@code conditions}. */
  record Pulled(RelNode rel, List<RexNode> columns, List<RexNode> conditions) {
    static Pulled whole(RelNode rel) {
      return new Pulled(rel, Terms.columns(rel), List.of());
    }

    List<RexNode> inline(List<RexNode> expressions) {
      return Terms.inlining(columns).apply(expressions);
    }
  }

  PullUp(Terms terms, Set<RexNode> placeholders) {
    this.terms = terms;
    this.placeholders = placeholders;
  }

  boolean isCorrelated(RelNode rel) {
    List<RexNode> expressions =
        rel instanceof Project project
            ? project.getProjects()
            : rel instanceof Filter filter
                ? List.of(filter.getCondition())
                : rel instanceof Join join ? List.of(join.getCondition()) : List.of();
    return expressions.stream().anyMatch(this::isCorrelated)
        || rel.getInputs().stream().anyMatch(this::isCorrelated);
  }

  private boolean isCorrelated(RexNode node) {
    return Terms.contains(node, placeholders::contains);
  }

  @Nullable Pulled from(RelNode rel) {
    if (!isCorrelated(rel)) {
      return Pulled.whole(rel);
    }
    if (rel instanceof Aggregate aggregate) {
      return aggregate.getGroupCount() == 0 ? null : grouped(aggregate);
    }
    Pulled input = from(rel.getInput(0));
    if (input == null) {
      return null;
    }
    if (rel instanceof Project project) {
      return new Pulled(input.rel(), input.inline(project.getProjects()), input.conditions());
    }
    if (rel instanceof Filter filter) {
      return filtered(input, filter.getCondition());
    }
    if (rel instanceof Join join) {
      return joined(input, join);
    }
    return rel instanceof Sort sort && sort.offset == null && sort.fetch == null ? input : null;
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
    List<RexNode> conditions = new ArrayList<>();
    for (RexNode condition : input.conditions()) {
      RexNode onKey = Terms.readsColumns(condition) ? asKey(condition, row) : condition;
      if (onKey == null) {
        return null;
      }
      conditions.add(onKey);
    }
    int keys = row.size();
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      calls.add(call.getArgList().isEmpty() ? call : call.withArgList(List.of(row.size())));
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

  /** Adds the inner side of an equality to the keys, and restates the equality over that key. */
  private @Nullable RexNode asKey(RexNode condition, List<RexNode> keys) {
    if (!Terms.is(condition, "=")) {
      return null;
    }
    int innerSide = isCorrelated(Terms.operand(condition, 0)) ? 1 : 0;
    RexNode inner = Terms.operand(condition, innerSide);
    RexNode outer = Terms.operand(condition, 1 - innerSide);
    if (isCorrelated(inner) || Terms.readsColumns(outer)) {
      return null;
    }
    keys.add(inner);
    return terms.call("=", outer, new RexInputRef(keys.size() - 1, inner.getType()));
  }
}
