package dev.tacitdb.planner.relational;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Runs a subquery for all the distinct outer values at once, after Neumann and Kemper. Those
 * values, its <em>domain</em>, become the first columns of each operator that depends on them.
 */
final class GeneralDecorrelation {
  private final Terms terms;
  private final RelNode domain;
  private final List<RexNode> keys;
  private final List<RexNode> placeholders;
  private final Dependence dependence;
  private final IdentityHashMap<RelNode, RelNode> done = new IdentityHashMap<>();
  private final Map<Integer, RelNode> seeds = new HashMap<>();

  /** Each placeholder stands for the column of the domain in its place. */
  GeneralDecorrelation(Terms terms, RelNode domain, List<RexNode> placeholders) {
    this.terms = terms;
    this.domain = domain;
    this.keys = Terms.columns(domain);
    this.placeholders = placeholders;
    this.dependence = new Dependence(Set.copyOf(placeholders), seeds.keySet());
  }

  /** The domain's columns, then the operator's own. */
  RelNode of(RelNode rel) {
    RelNode result = done.get(rel);
    if (result == null) {
      result =
          dependence.holds(rel)
              ? dependent(rel)
              : terms.join(domain, rel, JoinRelType.INNER, List.of());
      done.put(rel, result);
    }
    return result;
  }

  /** Likewise, but an aggregate without keys has no row where it has no input. */
  RelNode groups(Aggregate aggregate) {
    int shift = keys.size();
    List<AggregateCall> calls =
        aggregate.getAggCallList().stream()
            .map(call -> call.withArgList(call.getArgList().stream().map(c -> c + shift).toList()))
            .toList();
    ImmutableBitSet set = ImmutableBitSet.range(shift).union(aggregate.getGroupSet().shift(shift));
    return LogicalAggregate.create(of(aggregate.getInput()), List.of(), set, null, calls);
  }

  private RelNode dependent(RelNode rel) {
    if (rel instanceof Filter filter) {
      return terms.filter(of(filter.getInput()), shifted(List.of(filter.getCondition())));
    } else if (rel instanceof Project project) {
      List<RexNode> row = Terms.partitioned(shifted(project.getProjects()), keys);
      return Terms.project(of(project.getInput()), Terms.concat(keys, row));
    } else if (rel instanceof Sort sort) {
      return of(new RowLimits(terms).asWindow(sort));
    } else if (rel instanceof Aggregate aggregate) {
      return aggregate.getGroupCount() > 0 ? groups(aggregate) : forEveryValue(groups(aggregate));
    } else if (rel instanceof Join join) {
      return join(join);
    } else if (rel instanceof WorkingTable table) {
      return new WorkingTable(Objects.requireNonNull(seeds.get(table.number())), table.number());
    } else if (rel instanceof Recursion recursion) {
      seeds.put(recursion.number(), of(recursion.getLeft()));
      dependence.forget();
    }
    return rel.copy(rel.getTraitSet(), rel.getInputs().stream().map(this::of).toList());
  }

  private RelNode forEveryValue(RelNode groups) {
    RelNode joined =
        terms.join(domain, groups, JoinRelType.LEFT, terms.sameValues(keys, groups, keys.size()));
    List<RexNode> row = Terms.columns(joined);
    row.subList(keys.size(), 2 * keys.size()).clear();
    return Terms.project(joined, row);
  }

  /**
   * A side that does not depend on the domain needs no copy for each value, unless it is padded
   * against.
   */
  private RelNode join(Join join) {
    JoinRelType type = join.getJoinType();
    boolean right = dependence.holds(join.getRight()) || type.generatesNullsOnLeft();
    boolean left =
        dependence.holds(join.getLeft())
            || !right
            || (type != JoinRelType.INNER && type != JoinRelType.RIGHT);
    RelNode first = left ? of(join.getLeft()) : join.getLeft();
    RelNode second = right ? of(join.getRight()) : join.getRight();
    List<RexNode> firstRow = Terms.columns(first);
    List<RexNode> secondRow = RexUtil.shift(Terms.columns(second), firstRow.size());
    List<RexNode> values = (left ? firstRow : secondRow).subList(0, keys.size());
    List<RexNode> own = firstRow.subList(left ? keys.size() : 0, firstRow.size());
    List<RexNode> pair =
        Terms.concat(own, secondRow.subList(right ? keys.size() : 0, secondRow.size()));
    List<RexNode> conditions = new ArrayList<>(bound(List.of(join.getCondition()), pair, values));
    if (left && right) {
      conditions.addAll(0, terms.sameValues(values, second, firstRow.size()));
    }
    RelNode joined = terms.join(first, second, type, conditions);
    List<RexNode> row = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      row.add(
          left && type.generatesNullsOnLeft()
              ? terms.call("coalesce", values.get(i), secondRow.get(i))
              : values.get(i));
    }
    List<RexNode> all = Terms.columns(joined);
    row.addAll(own);
    int added = Terms.width(join) - own.size();
    row.addAll(all.subList(all.size() - added, all.size()));
    return Terms.project(joined, row);
  }

  private List<RexNode> shifted(List<RexNode> expressions) {
    return Terms.rewriting(
            node ->
                node instanceof RexInputRef column
                    ? new RexInputRef(column.getIndex() + keys.size(), column.getType())
                    : value(node, keys))
        .apply(expressions);
  }

  private List<RexNode> bound(List<RexNode> expressions, List<RexNode> row, List<RexNode> values) {
    return Terms.rewriting(
            node ->
                node instanceof RexInputRef column
                    ? row.get(column.getIndex())
                    : value(node, values))
        .apply(expressions);
  }

  private RexNode value(RexNode node, List<RexNode> values) {
    int position = placeholders.indexOf(node);
    return position < 0 ? node : values.get(position);
  }
}
