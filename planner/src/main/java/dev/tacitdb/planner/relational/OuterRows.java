package dev.tacitdb.planner.relational;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;

/** The rows that subqueries are evaluated for. Each subquery joins columns on after their own. */
final class OuterRows {
  private final Terms terms;
  private final UnaryOperator<RelNode> removeSubqueries;

  /** What each placeholder stands for. */
  private final Map<RexNode, RexNode> outerValues = new HashMap<>();

  private final Correlation correlation;

  /** Whether there is at most one outer row. */
  private final boolean single;

  private RelNode rel;

  /** EXISTS, or {@code values operator ANY (rows)}. */
  private record Test(RelNode rows, String operator, List<RexNode> values) {}

  OuterRows(RelNode rel, Terms terms, UnaryOperator<RelNode> removeSubqueries, boolean rowByRow) {
    this.rel = rel;
    this.single = hasAtMostOneRow(rel);
    this.terms = terms;
    this.removeSubqueries = removeSubqueries;
    this.correlation = new Correlation(terms, rel, outerValues, rowByRow);
  }

  RelNode rel() {
    return rel;
  }

  /** The same expression, over the columns that its subqueries add. */
  RexNode evaluate(RexNode expression) {
    if (!Terms.isSubquery(expression)) {
      return expression instanceof RexCall call && !call.getOperands().isEmpty()
          ? call.clone(call.getType(), call.getOperands().stream().map(this::evaluate).toList())
          : expression;
    }
    Test test = open(expression);
    return isScalar(expression) ? scalar(test.rows()) : truth(test);
  }

  /** Filters by a conjunct, as a semi or anti join where NULL cannot make a difference. */
  void keepWhere(RexNode conjunct) {
    boolean negated = Terms.is(conjunct, "not");
    RexNode inner = negated ? Terms.operand(conjunct, 0) : conjunct;
    if (!Terms.isSubquery(inner) || isScalar(inner)) {
      keep(evaluate(conjunct));
      return;
    }
    Test test = open(inner);
    if (negated && canBeUnknown(test)) {
      keep(terms.call("not", truth(test)));
      return;
    }
    RelNode matches = matches(test);
    RelNode joined = correlation.join(rel, matches, negated ? JoinRelType.ANTI : JoinRelType.SEMI);
    if (joined != null) {
      rel = joined;
    } else {
      keep(negated ? terms.call("not", exists(matches)) : exists(matches));
    }
  }

  private void keep(RexNode condition) {
    rel = terms.filter(rel, List.of(condition));
  }

  private Test open(RexNode call) {
    List<RexNode> operands = ((RexCall) call).getOperands();
    for (int i = 1; i < operands.size(); i += 2) {
      outerValues.put(operands.get(i), operands.get(i + 1));
    }
    RexSubQuery subquery = (RexSubQuery) operands.get(0);
    List<RexNode> values =
        subquery.getOperands().stream().map(this::evaluate).map(this::drawnOnce).toList();
    if (subquery.getKind() != SqlKind.EXISTS
        && Terms.width(subquery.rel) != Math.max(values.size(), 1)) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "A subquery has the wrong number of columns");
    }
    String operator =
        subquery.getOperator() instanceof SqlQuantifyOperator some ? some.comparisonKind.sql : "=";
    return new Test(removeSubqueries.apply(subquery.rel), operator, values);
  }

  /** A value that is compared with many rows becomes a column, if it is drawn. */
  private RexNode drawnOnce(RexNode value) {
    if (!Terms.contains(value, Terms::isDraw)) {
      return value;
    }
    rel = Terms.project(rel, Terms.concat(Terms.columns(rel), List.of(value)));
    return Terms.columns(rel).get(Terms.width(rel) - 1);
  }

  private RexNode truth(Test test) {
    if (!canBeUnknown(test)) {
      return exists(matches(test));
    }
    List<RexNode> found =
        correlation.canJoin(test.rows())
            ? List.of(exists(matches(test)), isUnknown(test))
            : summary(test);
    return terms.call("or", found.get(0), terms.call("and", found.get(1), terms.call("null")));
  }

  /** Whether some comparison is TRUE and some NULL, with one copy of the outer rows for both. */
  private List<RexNode> summary(Test test) {
    RexNode comparison = terms.and(comparisons(test));
    RelNode outcomes =
        Terms.project(test.rows(), List.of(comparison, terms.call("is null", comparison)));
    var calls = List.of(terms.aggregateCall("bool_or", 0), terms.aggregateCall("bool_or", 1));
    return aggregates(Terms.aggregate(outcomes, 0, calls)).stream()
        .map(found -> terms.call("is true", found))
        .toList();
  }

  /** Whether some comparison is NULL. For one column, that needs no look at every pair. */
  private RexNode isUnknown(Test test) {
    RelNode rows = test.rows();
    if (test.values().size() > 1) {
      return exists(
          terms.filter(rows, List.of(terms.call("is null", terms.and(comparisons(test))))));
    }
    List<RexNode> reasons = new ArrayList<>();
    if (Nullability.isNullable(rows, 0)) {
      RexNode isNull = terms.call("is null", Terms.columns(rows).get(0));
      reasons.add(exists(terms.filter(rows, List.of(isNull))));
    }
    RexNode value = test.values().get(0);
    if (Nullability.isNullable(rel, value)) {
      reasons.add(terms.call("and", terms.call("is null", value), exists(rows)));
    }
    return terms.call("or", reasons.toArray(RexNode[]::new));
  }

  private boolean canBeUnknown(Test test) {
    for (int i = 0; i < test.values().size(); i++) {
      if (Nullability.isNullable(test.rows(), i)
          || Nullability.isNullable(rel, test.values().get(i))) {
        return true;
      }
    }
    return false;
  }

  private RelNode matches(Test test) {
    return terms.filter(test.rows(), comparisons(test));
  }

  private List<RexNode> comparisons(Test test) {
    List<RexNode> columns = Terms.columns(test.rows());
    List<RexNode> comparisons = new ArrayList<>();
    for (RexNode value : test.values()) {
      RexNode placeholder = terms.placeholder();
      outerValues.put(placeholder, value);
      comparisons.add(terms.call(test.operator(), placeholder, columns.get(comparisons.size())));
    }
    return comparisons;
  }

  private RexNode exists(RelNode rows) {
    RelNode marked = correlation.join(rel, rows, JoinRelType.LEFT_MARK);
    if (marked != null) {
      rel = marked;
      return Terms.columns(rel).get(Terms.width(rel) - 1);
    }
    RexNode count =
        aggregates(Terms.aggregate(rows, 0, List.of(terms.aggregateCall("count")))).get(0);
    return terms.call("is positive", count);
  }

  private RexNode scalar(RelNode rows) {
    if (hasAtMostOneRow(rows) && !mustRunOnce(rows)) {
      List<RexNode> guards = new ArrayList<>();
      RexNode value = oneRow(rows, guards).get(0);
      return guards.isEmpty()
          ? value
          : terms.call("case", terms.and(guards), value, terms.call("null"));
    }
    if (rows instanceof Project project && mayWait(project)) {
      return computedLate(project);
    }
    var calls = List.of(terms.aggregateCall("any_value", 0), terms.aggregateCall("count"));
    List<RexNode> summary = aggregates(Terms.aggregate(rows, 0, calls));
    return single(summary.get(0), summary.get(1));
  }

  private RexNode single(RexNode value, RexNode count) {
    return terms.call("single value", value, terms.call("counted", count));
  }

  private boolean mayWait(Project project) {
    return Terms.isScalarProject(project)
        && Terms.readsColumns(project.getProjects().get(0))
        && project.getProjects().get(0) instanceof RexCall
        && !Dependence.draws(project)
        && new Dependence(outerValues.keySet(), Set.of()).holds(project.getInput());
  }

  /** After the join, so that the value cannot fail for rows that no outer row asks for. */
  private RexNode computedLate(Project project) {
    List<Integer> read = RelOptUtil.InputFinder.bits(project.getProjects().get(0)).asList();
    List<AggregateCall> calls = new ArrayList<>(List.of(terms.aggregateCall("count")));
    read.forEach(column -> calls.add(terms.aggregateCall("any_value", column)));
    List<RexNode> summary = aggregates(Terms.aggregate(project.getInput(), 0, calls));
    List<RexNode> row =
        IntStream.range(0, Terms.width(project.getInput()))
            .mapToObj(column -> summary.get(1 + read.indexOf(column)))
            .toList();
    RexNode value = correlation.bind(project.getProjects(), row).get(0);
    RexNode found = terms.call("is positive", summary.get(0));
    return single(terms.call("case", found, value, terms.call("null")), summary.get(0));
  }

  /**
   * Whether a subquery's expressions, if moved out, would draw a value for each outer row or apart
   * from another reader of its WITH query. A sequence can be used only once it is moved out.
   */
  private boolean mustRunOnce(RelNode rows) {
    if (!(rows instanceof Project || rows instanceof Filter)
        || (single && Dependence.callsNextval(rows))) {
      return false;
    }
    return (Dependence.draws(rows) && !new Dependence(outerValues.keySet(), Set.of()).holds(rows))
        || mustRunOnce(rows.getInput(0));
  }

  private static boolean hasAtMostOneRow(RelNode rows) {
    if (Terms.isScalarProject(rows) || rows instanceof Filter) {
      return hasAtMostOneRow(rows.getInput(0));
    }
    return rows instanceof Values || (rows instanceof Aggregate all && all.getGroupCount() == 0);
  }

  /**
   * The columns of a subquery's only row, which exists if the guards hold. What the subquery
   * computes from aggregates is computed after the join, so it is right for outer rows that have no
   * group.
   */
  private List<RexNode> oneRow(RelNode rows, List<RexNode> guards) {
    if (rows instanceof Project project) {
      return correlation.bind(project.getProjects(), oneRow(project.getInput(), guards));
    }
    if (rows instanceof Filter filter) {
      List<RexNode> columns = oneRow(filter.getInput(), guards);
      guards.addAll(correlation.bind(List.of(filter.getCondition()), columns));
      return columns;
    }
    return rows instanceof Values values
        ? List.copyOf(values.getTuples().get(0))
        : aggregates(rows);
  }

  private List<RexNode> aggregates(RelNode aggregate) {
    Correlation.Joined joined = correlation.joinAggregate(rel, (Aggregate) aggregate);
    rel = joined.rel();
    return joined.columns();
  }

  private static boolean isScalar(RexNode subquery) {
    return Terms.operand(subquery, 0).getKind() == SqlKind.SCALAR_QUERY;
  }
}
