package dev.tacitdb.planner.relational;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.JoinRelType;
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
  private final boolean rowByRow;

  /** The outer rows before any subquery was joined to them. */
  private final RelNode original;

  /** The outer rows joined with a subquery, and the subquery's columns there. */
  record Joined(RelNode rel, List<RexNode> columns) {}

  Correlation(Terms terms, RelNode original, Map<RexNode, RexNode> outerValues, boolean rowByRow) {
    this.rowByRow = rowByRow;
    this.original = original;
    this.terms = terms;
    this.outerValues = outerValues;
    this.pullUp = new PullUp(terms, outerValues.keySet(), rowByRow);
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
    return pulled == null
        ? correlate(outer, aggregate, JoinRelType.LEFT, (all, rel) -> all.groups((Aggregate) rel))
        : join(outer, pulled, JoinRelType.LEFT);
  }

  /** An inner or left join with a LATERAL subquery. */
  Joined joinLateral(RelNode subquery, JoinRelType type) {
    PullUp.Pulled pulled = pullUp.from(subquery);
    // An expression that was computed after a left join might not be NULL for a padded row.
    return pulled == null
            || (type == JoinRelType.LEFT
                && !pulled.columns().stream().allMatch(RexInputRef.class::isInstance))
        ? correlate(original, subquery, type, GeneralDecorrelation::of)
        : join(original, pulled, type);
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

  /** The general case, which runs the subquery over the distinct values of the columns it uses. */
  private Joined correlate(
      RelNode outerRows,
      RelNode subquery,
      JoinRelType type,
      BiFunction<GeneralDecorrelation, RelNode, RelNode> forAll) {
    Map<RexNode, RexNode> used = new LinkedHashMap<>();
    RexShuttle asPlaceholders =
        Terms.rewriting(
            node ->
                node instanceof RexInputRef
                    ? used.computeIfAbsent(node, column -> terms.placeholder())
                    : node);
    RelNode inner =
        Terms.rewrite(
            subquery,
            Terms.rewriting(
                node -> {
                  RexNode value = outerValues.get(node);
                  return value == null ? node : value.accept(asPlaceholders);
                }));
    if (used.isEmpty()) {
      return join(outerRows, PullUp.Pulled.whole(inner), type);
    }
    RelNode outer = outerRows;
    boolean numbered =
        rowByRow || new Dependence(Set.copyOf(used.values()), Set.of()).drawsAnew(inner);
    if (numbered) {
      // Outer rows with equal values must not share a result, so their numbers tell them apart.
      RexNode number = terms.over("row_number", List.of(), List.of(), List.of(), List.of());
      outer = Terms.project(outer, Terms.concat(Terms.columns(outer), List.of(number)));
      used.put(Terms.columns(outer).get(Terms.width(outerRows)), terms.placeholder());
    }
    List<RexNode> columns = List.copyOf(used.keySet());
    boolean own =
        columns.stream()
            .allMatch(column -> ((RexInputRef) column).getIndex() < Terms.width(original));
    RelNode domain =
        Terms.aggregate(Terms.project(own ? original : outer, columns), columns.size(), List.of());
    var decorrelation = new GeneralDecorrelation(terms, domain, List.copyOf(used.values()));
    RelNode rows = forAll.apply(decorrelation, inner);
    RelNode joined =
        terms.join(
            outer,
            rows,
            type,
            terms.pairwise(
                numbered ? Terms.SAME : Terms.SHARES_RESULT, columns, rows, Terms.width(outer)));
    return new Joined(
        joined,
        Terms.columns(joined).subList(Terms.width(outer) + columns.size(), Terms.width(joined)));
  }
}
