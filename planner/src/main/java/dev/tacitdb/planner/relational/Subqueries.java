package dev.tacitdb.planner.relational;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Turns every subquery in an expression into joins below that expression. */
final class Subqueries {
  private final Terms terms;
  private final boolean rowByRow;

  /** Grouping sets share their input. */
  private final IdentityHashMap<RelNode, RelNode> done = new IdentityHashMap<>();

  /** The flag keeps outer rows from sharing a result, however their values compare. */
  Subqueries(Terms terms, boolean rowByRow) {
    this.rowByRow = rowByRow;
    this.terms = terms;
  }

  RelNode remove(RelNode original) {
    RelNode result = done.get(original);
    if (result == null) {
      result = removeOwn(Terms.withInputs(original, this::remove));
      done.put(original, result);
    }
    return result;
  }

  private RelNode removeOwn(RelNode rel) {
    if (rel instanceof Join join
        && Terms.conjuncts(join.getCondition()).get(0) instanceof RexCall call
        && Terms.is(call, Laterals.FUNCTION)) {
      return lateral(join, call.getOperands());
    }
    if (rel instanceof Filter filter && hasSubquery(filter.getCondition())) {
      return filter(filter.getInput(), filter.getCondition());
    }
    if (rel instanceof Project project
        && project.getProjects().stream().anyMatch(Subqueries::hasSubquery)) {
      var rows = new OuterRows(project.getInput(), terms, this::remove, rowByRow);
      List<RexNode> columns = project.getProjects().stream().map(rows::evaluate).toList();
      return Terms.project(rows.rel(), columns);
    }
    return rel instanceof Join join && hasSubquery(join.getCondition()) ? join(join) : rel;
  }

  /** The ON condition becomes a filter within the subquery. */
  private RelNode lateral(Join join, List<RexNode> operands) {
    List<RexNode> row = Terms.columns(join.getLeft());
    Map<RexNode, RexNode> outerValues = new HashMap<>();
    for (int i = 1; i < operands.size(); i += 2) {
      outerValues.put(operands.get(i), operands.get(i + 1));
    }
    List<RexNode> pair = new ArrayList<>();
    for (RexNode column : row) {
      pair.add(terms.placeholder());
      outerValues.put(pair.get(pair.size() - 1), column);
    }
    pair.addAll(Terms.columns(join.getRight()));
    RexNode on = operands.get(0);
    RelNode subquery =
        on.isAlwaysTrue()
            ? join.getRight()
            : filter(join.getRight(), on.accept(Terms.inlining(pair)));
    Correlation.Joined joined =
        new Correlation(terms, join.getLeft(), outerValues, rowByRow)
            .joinLateral(subquery, join.getJoinType());
    return Terms.project(joined.rel(), Terms.concat(row, joined.columns()));
  }

  private RelNode filter(RelNode input, RexNode condition) {
    List<RexNode> conjuncts = Terms.conjuncts(condition);
    RelNode filtered =
        terms.filter(input, conjuncts.stream().filter(c -> !hasSubquery(c)).toList());
    var rows = new OuterRows(filtered, terms, this::remove, rowByRow);
    conjuncts.stream().filter(Subqueries::hasSubquery).forEach(rows::keepWhere);
    return Terms.width(rows.rel()) == Terms.width(input)
        ? rows.rel()
        : Terms.project(rows.rel(), Terms.columns(input));
  }

  /** An outer join is its pairs, and then the rows that are in none of them. */
  private RelNode join(Join join) {
    RelNode product = terms.join(join.getLeft(), join.getRight(), JoinRelType.INNER, List.of());
    RelNode pairs = filter(product, join.getCondition());
    List<RelNode> parts = new ArrayList<>(List.of(pairs));
    if (join.getJoinType().generatesNullsOnRight()) {
      parts.add(unpaired(join.getLeft(), pairs, 0));
    }
    if (join.getJoinType().generatesNullsOnLeft()) {
      parts.add(unpaired(join.getRight(), pairs, Terms.width(join.getLeft())));
    }
    return parts.size() == 1 ? pairs : LogicalUnion.create(parts, true);
  }

  /** The rows of a side whose columns start at {@code offset}, with NULLs for the other's. */
  private RelNode unpaired(RelNode side, RelNode pairs, int offset) {
    List<RexNode> row =
        new ArrayList<>(Collections.nCopies(Terms.width(pairs), terms.call("null")));
    List<RexNode> same = new ArrayList<>();
    List<RexNode> columns = Terms.columns(side);
    for (int i = 0; i < columns.size(); i++) {
      RexNode column = columns.get(i);
      RexNode paired = new RexInputRef(columns.size() + offset + i, column.getType());
      same.add(terms.call("is not distinct from", column, paired));
      row.set(offset + i, column);
    }
    return Terms.project(terms.join(side, pairs, JoinRelType.ANTI, same), row);
  }

  private static boolean hasSubquery(RexNode node) {
    return Terms.contains(node, Terms::isSubquery);
  }
}
