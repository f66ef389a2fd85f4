package dev.tacitdb.planner.relational;

import com.google.common.collect.ImmutableList;
import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.Meaning;
import dev.tacitdb.planner.shape.Opaque;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.validate.AggregatingSelectScope;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's conversion to algebra, but for correlation. A subquery here becomes a closed call whose
 * operands are the outer values it uses, each after the placeholder that stands for it inside.
 * Those are ordinary expressions, so they stay right above a grouping or within a join's condition.
 */
final class Converter extends SqlToRelConverter {
  /** A subquery being converted, and the query whose rows it is evaluated for. */
  private record Frame(Blackboard owner, List<RexNode> outerValues) {}

  private static final Config CONFIG =
      config()
          .withExpand(false)
          .withRemoveSortInSubQuery(false)
          .withRelBuilderConfigTransform(Converter::asWritten);

  private final Validator names;
  private final Terms terms;
  private final Deque<Frame> frames = new ArrayDeque<>();

  /** The queries whose grouping is done, so that only its keys are left to refer to. */
  private final Set<Blackboard> grouped = new HashSet<>();

  private int relations;

  Converter(Validator validator, CalciteCatalogReader catalog, RelOptCluster cluster, Terms terms) {
    super(null, validator, catalog, cluster, StandardConvertletTable.INSTANCE, CONFIG);
    this.names = validator;
    this.terms = terms;
  }

  /** Leaves every improvement to the optimizer. */
  static RelBuilder.Config asWritten(RelBuilder.Config builder) {
    return builder
        .withSimplify(false)
        .withBloat(-1)
        .withPushJoinCondition(false)
        .withAggregateUnique(true);
  }

  @Override
  protected void convertFrom(Blackboard query, @Nullable SqlNode from, @Nullable List<String> as) {
    if (++relations > Limits.RELATIONS) {
      throw Refusal.tooComplex("it has over " + Limits.RELATIONS + " tables, joins and subqueries");
    }
    super.convertFrom(query, from, as);
  }

  @Override
  protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard query) {
    if (node instanceof SqlIdentifier column) {
      return outerValue(column, query);
    }
    if (!(node instanceof SqlCall call && call.getOperator() instanceof Opaque operator)) {
      return null;
    }
    if (operator.equals(Opaque.OUTER_COLUMN)) {
      return query.convertExpression(call.operand(0));
    }
    if (!(operator.meaning() instanceof Meaning.Subquery)) {
      return terms.call(
          operator, call.getOperandList().stream().map(query::convertExpression).toList());
    }
    frames.push(new Frame(query, new ArrayList<>()));
    List<RexNode> operands = new ArrayList<>(List.of(query.convertExpression(call.operand(0))));
    operands.addAll(frames.pop().outerValues());
    return terms.call(operator, operands);
  }

  private @Nullable RexNode outerValue(SqlIdentifier column, Blackboard query) {
    if (frames.isEmpty()) {
      return null;
    }
    var resolved = new SqlValidatorScope.ResolvedImpl();
    query.scope.resolve(
        query.scope.fullyQualify(column).prefix(), catalogReader.nameMatcher(), false, resolved);
    SqlValidatorScope home = resolved.only().scope;
    if (home.equals(query.scope)) {
      return null;
    }
    for (Frame frame : frames) {
      if (frame.owner().scope.equals(home)) {
        checkGrouped(frame.owner(), column);
        RexNode placeholder = terms.placeholder();
        frame.outerValues().addAll(List.of(placeholder, frame.owner().convertExpression(column)));
        return placeholder;
      }
    }
    return null;
  }

  /** In SQL, an aggregate of nothing but outer columns aggregates the outer query's rows. */
  @Override
  protected RelNode createAggregate(
      Blackboard query,
      ImmutableBitSet keys,
      ImmutableList<ImmutableBitSet> keySets,
      List<AggregateCall> calls) {
    for (AggregateCall call : calls) {
      if (query.root() instanceof Project input && !call.getArgList().isEmpty()) {
        RexNode argument = input.getProjects().get(call.getArgList().get(0));
        if (Terms.contains(argument, Terms::isPlaceholder) && !Terms.readsColumns(argument)) {
          throw Refusal.unsupported("An aggregate of an outer query's columns alone");
        }
      }
    }
    grouped.add(query);
    return super.createAggregate(query, keys, keySets, calls);
  }

  private void checkGrouped(Blackboard owner, SqlIdentifier column) {
    if (grouped.contains(owner)
        && owner.scope.getNode() instanceof SqlSelect select
        && names.getSelectScope(select) instanceof AggregatingSelectScope groups
        && !groups.resolved.get().isGroupingExpr(owner.scope.fullyQualify(column).identifier)) {
      throw new Refusal(
          SqlState.GROUPING_ERROR, "A subquery uses " + column + ", which is not grouped");
    }
  }
}
