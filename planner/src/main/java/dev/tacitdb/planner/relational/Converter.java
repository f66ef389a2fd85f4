package dev.tacitdb.planner.relational;

import com.google.common.collect.ImmutableList;
import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.Meaning;
import dev.tacitdb.planner.shape.Opaque;
import dev.tacitdb.planner.shape.Recursive;
import dev.tacitdb.planner.syntax.Markers;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.validate.AggregatingSelectScope;
import org.apache.calcite.sql.validate.SqlQualified;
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
  private final Laterals laterals;
  private final Deque<Frame> frames = new ArrayDeque<>();

  /** The queries whose grouping is done, so that only its keys are left to refer to. */
  private final Set<Blackboard> grouped = new HashSet<>();

  private int relations;

  /** That of the last item of a FROM. Validation has given one to every table. */
  private String alias = "";

  Converter(Validator validator, CalciteCatalogReader catalog, RelOptCluster cluster, Terms terms) {
    super(null, validator, catalog, cluster, StandardConvertletTable.INSTANCE, CONFIG);
    this.names = validator;
    this.terms = terms;
    this.laterals = new Laterals(validator, terms);
  }

  /** Leaves every improvement to the optimizer. */
  private static RelBuilder.Config asWritten(RelBuilder.Config builder) {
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
    if (from instanceof SqlCall call && call.getKind() == SqlKind.AS) {
      alias = call.<SqlIdentifier>operand(1).getSimple();
    } else if (from instanceof SqlJoin join) {
      laterals.enter(join);
    }
    super.convertFrom(query, from, as);
  }

  @Override
  protected RelNode createJoin(
      Blackboard query, RelNode left, RelNode right, RexNode condition, JoinRelType type) {
    RelNode lateral = laterals.leave(left, right, condition, type);
    return lateral == null ? super.createJoin(query, left, right, condition, type) : lateral;
  }

  @Override
  public RelNode toRel(RelOptTable table, List<RelHint> hints) {
    return LogicalTableScan.create(cluster, SourceTable.aliased(table, alias), hints);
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
    } else if (operator.meaning() instanceof Meaning.Function function
        && Markers.isMarker(function.name())) {
      return call.operandCount() == 0
          ? terms.call("true")
          : query.convertExpression(call.operand(0));
    } else if (operator.meaning() instanceof Recursive) {
      return terms.call("true");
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
    var resolved = new SqlValidatorScope.ResolvedImpl();
    SqlQualified qualified = query.scope.fullyQualify(column);
    query.scope.resolve(qualified.prefix(), catalogReader.nameMatcher(), false, resolved);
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
    return laterals.placeholder(resolved.only().namespace, Names.last(qualified.identifier));
  }

  /** In SQL, an aggregate of nothing but outer columns aggregates the outer query's rows. */
  @Override
  protected RelNode createAggregate(
      Blackboard query,
      ImmutableBitSet keys,
      ImmutableList<ImmutableBitSet> keySets,
      List<AggregateCall> calls) {
    for (AggregateCall call : calls) {
      if (query.root() instanceof Project input) {
        RexNode arguments =
            terms.and(call.getArgList().stream().map(input.getProjects()::get).toList());
        if (Terms.contains(arguments, Terms::isPlaceholder) && !Terms.readsColumns(arguments)) {
          throw ValidationErrors.outerAggregate();
        } else if (Terms.contains(arguments, Terms::isSeries)) {
          throw Refusal.unsupported("generate_series within an aggregate");
        }
      }
    }
    grouped.add(query);
    return new Groupings(terms, query.root(), keys, calls).over(keySets);
  }

  @Override
  protected void convertOrder(
      SqlSelect select,
      Blackboard query,
      RelCollation collation,
      List<SqlNode> hidden,
      @Nullable SqlNode offset,
      @Nullable SqlNode fetch) {
    Map<String, Integer> markers = RowLimits.markers(query.root(), hidden);
    RelNode rows = new RowLimits(terms).apply(query.root(), collation, markers);
    if (rows instanceof Project && !Terms.isScalarProject(rows)) {
      // Under EXISTS Calcite drops projections, but one with a series changes the number of rows.
      rows = terms.filter(rows, List.of(terms.call("true")));
    }
    query.setRoot(rows, false);
    RelCollation keys =
        RelCollations.of(
            collation.getFieldCollations().stream()
                .filter(key -> !markers.containsValue(key.getFieldIndex()))
                .toList());
    // Calcite needs a sort for each ORDER BY, and allows none that does nothing.
    boolean idle = keys.getFieldCollations().isEmpty() && offset == null && fetch == null;
    super.convertOrder(select, query, idle ? collation : keys, hidden, offset, fetch);
  }

  @Override
  public RelNode convertSelect(SqlSelect select, boolean top) {
    Recursive marker = marker(select);
    RelNode rel = super.convertSelect(select, top);
    return marker != null && marker.isWorkingTable() ? new WorkingTable(rel, marker.id()) : rel;
  }

  /** A query under WITH RECURSIVE that does not read itself is a plain union. */
  @Override
  protected RelNode convertSetOp(SqlCall call) {
    Recursive marker = marker(call.operand(0));
    RelNode union = super.convertSetOp(call);
    return marker == null || WorkingTable.countUses(union.getInput(1), marker.id()) == 0
        ? union
        : new Recursion(union.getInput(0), union.getInput(1), marker.id(), ((SetOp) union).all);
  }

  private static @Nullable Recursive marker(SqlNode query) {
    return query instanceof SqlSelect select
            && select.getWhere() instanceof SqlCall condition
            && condition.operand(0) instanceof SqlCall call
            && call.getOperator() instanceof Opaque operator
            && operator.meaning() instanceof Recursive marker
        ? marker
        : null;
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
