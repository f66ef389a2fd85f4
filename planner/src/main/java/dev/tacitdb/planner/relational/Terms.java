package dev.tacitdb.planner.relational;

import dev.tacitdb.planner.shape.Meaning;
import dev.tacitdb.planner.shape.Opaque;
import dev.tacitdb.planner.shape.OpaqueAggregate;
import dev.tacitdb.planner.shape.Over;
import dev.tacitdb.planner.shape.RandomUuid;
import dev.tacitdb.protocol.plan.Step;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.ImmutableBitSet;

/** Builds and takes apart algebra made of {@link Opaque} operators, with no simplification. */
public final class Terms {
  /** An equality of an outer value, and an inner one by which rows have been grouped. */
  public static final String EQUALS_KEY = "= key";

  /** That an outer value is the one for which a subquery's row was made. */
  public static final String SHARES_RESULT = "shares result";

  static final String SAME = "is not distinct from";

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

  public static boolean isWindow(RexNode node) {
    return node instanceof RexCall call && meaning(call) instanceof Over;
  }

  public static boolean isSeries(RexNode node) {
    return is(node, "generate_series");
  }

  static boolean isDraw(RexNode node) {
    return isNextval(node)
        || (node instanceof RexCall call
            && (is(call, "drawn number") || meaning(call) instanceof RandomUuid));
  }

  static boolean isNextval(RexNode node) {
    return node instanceof RexCall call
        && meaning(call) instanceof Meaning.Sequence used
        && used.function().equals("nextval");
  }

  /** Whether an operator makes one row of each row, without a look at any other. */
  static boolean isScalarProject(RelNode rel) {
    return rel instanceof Project project
        && project.getProjects().stream()
            .noneMatch(e -> contains(e, n -> isWindow(n) || isSeries(n)));
  }

  /** The same expressions, with more keys in the partition of each window. */
  static List<RexNode> partitioned(List<RexNode> expressions, List<RexNode> keys) {
    return rewriting(
            node ->
                node instanceof RexCall call && isWindow(call)
                    ? call.clone(call.getType(), concat(call.getOperands(), keys))
                    : node)
        .apply(expressions);
  }

  static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    List<T> all = new ArrayList<>(first);
    all.addAll(second);
    return all;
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
  public static RexShuttle rewriting(UnaryOperator<RexNode> rewrite) {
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

  /** Rewrites the expressions of an operator and of all below it. What is shared stays so. */
  static RelNode rewrite(RelNode rel, RexShuttle shuttle) {
    return rewrite(rel, shuttle, new IdentityHashMap<>());
  }

  private static RelNode rewrite(
      RelNode rel, RexShuttle shuttle, IdentityHashMap<RelNode, RelNode> done) {
    RelNode result = done.get(rel);
    if (result == null) {
      result = withInputs(rel, input -> rewrite(input, shuttle, done)).accept(shuttle);
      done.put(rel, result);
    }
    return result;
  }

  static RelNode withInputs(RelNode rel, UnaryOperator<RelNode> rewrite) {
    List<RelNode> inputs = rel.getInputs().stream().map(rewrite).toList();
    return inputs.equals(rel.getInputs()) ? rel : rel.copy(rel.getTraitSet(), inputs);
  }

  /** Puts expressions in place of the columns that hold them. */
  static RexShuttle inlining(List<RexNode> columns) {
    return rewriting(node -> node instanceof RexInputRef ref ? columns.get(ref.getIndex()) : node);
  }

  static int width(RelNode rel) {
    return rel.getRowType().getFieldCount();
  }

  /** Of no type, so that each stays right where an outer join makes it nullable. */
  static List<RexNode> columns(RelNode rel) {
    List<RexNode> columns = new ArrayList<>();
    for (int i = 0; i < width(rel); i++) {
      columns.add(new RexInputRef(i, Opaque.anyType(rel.getCluster().getTypeFactory())));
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

  RexNode integer(int value) {
    return builder.makeExactLiteral(BigDecimal.valueOf(value));
  }

  /** A window function with the usual frame. The keys of the order are positions in the row. */
  RexNode over(
      String function,
      List<RexNode> arguments,
      List<Step.SortKey> order,
      List<RexNode> row,
      List<RexNode> partition) {
    List<RexNode> operands =
        concat(arguments, order.stream().map(key -> row.get(key.column())).toList());
    return call(
        new Opaque(Over.of(function, arguments.size(), order)), concat(operands, partition));
  }

  /** That the values equal the first columns of a join's right side, NULLs included. */
  List<RexNode> sameValues(List<RexNode> values, RelNode right, int leftWidth) {
    return pairwise(SAME, values, right, leftWidth);
  }

  List<RexNode> pairwise(String test, List<RexNode> values, RelNode right, int leftWidth) {
    List<RexNode> columns = RexUtil.shift(columns(right), leftWidth);
    return IntStream.range(0, values.size())
        .mapToObj(i -> call(test, values.get(i), columns.get(i)))
        .toList();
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
