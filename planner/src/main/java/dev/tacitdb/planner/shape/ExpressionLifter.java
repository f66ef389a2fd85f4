package dev.tacitdb.planner.shape;

import dev.tacitdb.planner.error.Refusal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlCase;
import org.jspecify.annotations.Nullable;

/** Copies an expression, with slots for its constants and {@link Opaque} operators for its own. */
final class ExpressionLifter {
  private final Slots slots;
  private final PredicateLifter predicates;
  private final AggregateLifter aggregates = new AggregateLifter(this::lift);
  private final TypeLifter types;
  private final FunctionLifter functions;

  ExpressionLifter(Slots slots, UnaryOperator<SqlNode> queries) {
    this.slots = slots;
    this.predicates = new PredicateLifter(slots, this::lift, queries);
    this.types = new TypeLifter(slots, this::lift);
    this.functions = new FunctionLifter(slots, this::lift);
  }

  AggregateLifter aggregates() {
    return aggregates;
  }

  static SqlNode call(String function, SqlNode... operands) {
    return Opaque.function(function).call(operands);
  }

  static SqlNode slot(int index, boolean nullable) {
    return new Opaque(new Meaning.Slot(index, nullable)).call();
  }

  @Nullable SqlNode condition(@Nullable SqlNode node) {
    return node == null ? null : Opaque.CONDITION.call(lift(node));
  }

  SqlNode lift(SqlNode node) {
    slots.countNode();
    SqlNode typed = types.lift(node);
    if (typed != null) {
      return typed;
    }
    if (node instanceof SqlIdentifier column && !column.isStar()) {
      return Objects.requireNonNullElseGet(functions.word(column), () -> SqlNode.clone(column));
    }
    Secret secret = Literals.secret(node);
    if (secret instanceof Secret.Literal literal && literal.value() == null) {
      return call("null");
    }
    if (secret != null) {
      return slot(slots.slot(node, secret), secret instanceof Secret.Argument);
    }
    if (node.isA(SqlKind.QUERY)) {
      return predicates.scalarSubquery(node);
    }
    if (node instanceof SqlCall call) {
      return AggregateLifter.lifts(call) ? aggregates.lift(call) : operation(call);
    }
    throw Refusal.unsupported("The expression " + node + " in this place");
  }

  /** An item of VALUES or SET, where being NULL is as secret as any other value. */
  SqlNode cell(SqlNode node) {
    Secret secret = Literals.secret(node);
    return secret == null ? lift(node) : slot(slots.slot(node, secret), true);
  }

  private SqlNode operation(SqlCall call) {
    return switch (call.getKind()) {
      case AND, OR -> Opaque.function(name(call)).call(liftAll(terms(call)));
      case CASE -> choice((SqlCase) call);
      case ARRAY_VALUE_CONSTRUCTOR, ARRAY_QUERY_CONSTRUCTOR, ITEM ->
          throw Refusal.unsupported("An array, other than after ANY or ALL,");
      case ROW -> throw Refusal.unsupported("A row as a value");
      default -> Objects.requireNonNullElseGet(predicates.lift(call), () -> functions.lift(call));
    };
  }

  private SqlNode choice(SqlCase choice) {
    List<SqlNode> operands = new ArrayList<>();
    for (int i = 0; i < choice.getWhenOperands().size(); i++) {
      operands.add(lift(choice.getWhenOperands().get(i)));
      operands.add(lift(choice.getThenOperands().get(i)));
    }
    operands.add(lift(Objects.requireNonNull(choice.getElseOperand())));
    return Opaque.function("case").call(operands);
  }

  private List<SqlNode> liftAll(List<SqlNode> nodes) {
    return nodes.stream().map(this::lift).toList();
  }

  /** The operands of a chain of ANDs or of ORs, which may be too long to recurse along. */
  private static List<SqlNode> terms(SqlCall chain) {
    Deque<SqlNode> terms = new ArrayDeque<>();
    SqlNode rest = chain;
    while (rest.getKind() == chain.getKind()) {
      terms.addFirst(((SqlCall) rest).operand(1));
      rest = ((SqlCall) rest).operand(0);
    }
    terms.addFirst(rest);
    return List.copyOf(terms);
  }

  static String text(SqlNode node, String what) {
    if (Literals.secret(node) instanceof Secret.Literal literal
        && literal.value() instanceof String text) {
      return text;
    }
    throw Refusal.unsupported(what + " that is not a string literal");
  }

  static String name(SqlCall call) {
    return call.getOperator().getName().toLowerCase(Locale.ROOT);
  }
}
