package dev.tacitdb.planner.relational;

import dev.tacitdb.planner.shape.Meaning;
import dev.tacitdb.planner.shape.Opaque;
import dev.tacitdb.planner.shape.OpaqueAggregate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.ImmutableBitSet;

/** Builds and takes apart algebra made of {@link Opaque} operators, with no simplification. */
public final class Terms {
  private final RexBuilder builder;
  private int placeholders;

  Terms(RexBuilder builder) {
    this.builder = builder;
  }

  /** What a call means, whether its operator is opaque or one that Calcite introduced. */
  public static Meaning meaning(RexCall call) {
    return call.getOperator() instanceof Opaque opaque
        ? opaque.meaning()
        : new Meaning.Function(call.getOperator().getName().toLowerCase(Locale.ROOT));
  }

  static boolean is(RexNode node, String function) {
    return node instanceof RexCall call && meaning(call).equals(new Meaning.Function(function));
  }

  static boolean isSubquery(RexNode node) {
    return node instanceof RexCall call && meaning(call) instanceof Meaning.Subquery;
  }

  static boolean isPlaceholder(RexNode node) {
    return node instanceof RexCall call && meaning(call) instanceof Meaning.Outer;
  }

  static boolean readsColumns(RexNode node) {
    return contains(node, RexInputRef.class::isInstance);
  }

  static RexNode operand(RexNode call, int index) {
    return ((RexCall) call).getOperands().get(index);
  }

  static boolean contains(RexNode node, Predicate<RexNode> test) {
    return test.test(node)
        || (node instanceof RexCall call
            && call.getOperands().stream().anyMatch(operand -> contains(operand, test)));
  }

  static List<RexNode> conjuncts(RexNode condition) {
    if (!is(condition, "and") && !is(condition, "condition")) {
      return List.of(condition);
    }
    return ((RexCall) condition)
        .getOperands().stream().flatMap(c -> conjuncts(c).stream()).toList();
  }

  /** Rewrites each column and call, operands first. */
  static RexShuttle rewriting(UnaryOperator<RexNode> rewrite) {
    return new RexShuttle() {
      @Override
      public RexNode visitInputRef(RexInputRef column) {
        return rewrite.apply(column);
      }

      @Override
      public RexNode visitCall(RexCall call) {
        return rewrite.apply(super.visitCall(call));
      }
    };
  }

  /** Puts expressions in place of the columns that hold them. */
  static RexShuttle inlining(List<RexNode> columns) {
    return rewriting(node -> node instanceof RexInputRef ref ? columns.get(ref.getIndex()) : node);
  }

  static int width(RelNode rel) {
    return rel.getRowType().getFieldCount();
  }

  static List<RexNode> columns(RelNode rel) {
    List<RexNode> columns = new ArrayList<>();
    for (int i = 0; i < width(rel); i++) {
      columns.add(RexInputRef.of(i, rel.getRowType()));
    }
    return columns;
  }

  static RelNode project(RelNode input, List<RexNode> columns) {
    return LogicalProject.create(input, List.of(), columns, (List<String>) null, Set.of());
  }

  /** Groups by the first columns. */
  static RelNode aggregate(RelNode input, int keys, List<AggregateCall> calls) {
    return LogicalAggregate.create(input, List.of(), ImmutableBitSet.range(keys), null, calls);
  }

  AggregateCall aggregateCall(String function, Integer... arguments) {
    return AggregateCall.create(
        SqlParserPos.ZERO,
        new OpaqueAggregate(function),
        false,
        false,
        false,
        List.of(),
        List.of(arguments),
        -1,
        null,
        RelCollations.EMPTY,
        Opaque.anyType(builder.getTypeFactory()),
        null);
  }

  RexNode placeholder() {
    return call(new Opaque(new Meaning.Outer(placeholders++)), List.of());
  }

  RexNode call(Opaque operator, List<RexNode> operands) {
    return builder.makeCall(operator.type(builder.getTypeFactory()), operator, operands);
  }

  RexNode call(String function, RexNode... operands) {
    return call(Opaque.function(function), List.of(operands));
  }

  RexNode and(List<RexNode> conjuncts) {
    return call(Opaque.function("and"), conjuncts);
  }

  RelNode filter(RelNode input, List<RexNode> conjuncts) {
    return conjuncts.isEmpty() ? input : LogicalFilter.create(input, condition(conjuncts));
  }

  RelNode join(RelNode left, RelNode right, JoinRelType type, List<RexNode> conjuncts) {
    return LogicalJoin.create(left, right, List.of(), condition(conjuncts), Set.of(), type);
  }

  private RexNode condition(List<RexNode> conjuncts) {
    return conjuncts.isEmpty()
        ? builder.makeLiteral(true)
        : call(Opaque.CONDITION, List.of(and(conjuncts)));
  }
}
