package dev.tacitdb.planner.shape;

import static dev.tacitdb.planner.shape.ExpressionLifter.name;
import static dev.tacitdb.planner.shape.ExpressionLifter.slot;

import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.planner.value.Repetitions;
import dev.tacitdb.protocol.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Lifts the calls whose results' lengths depend on their arguments' values. The engine needs a
 * public bound. Where all operands but the first are constants, the driver makes one more of them,
 * whose length class gives that bound.
 */
record GrowthLifter(Slots slots, UnaryOperator<SqlNode> expressions) {
  private static final Set<String> GROWING = Set.of("lpad", "rpad", "repeat", "replace");

  /** Null for any other call, and for one that has no such bound. */
  @Nullable SqlNode lift(SqlCall call) {
    List<Secret> constants = GROWING.contains(name(call)) ? constants(call, 1) : List.of();
    if (constants.isEmpty()) {
      return null;
    }
    return switch (name(call) + "/" + call.operandCount()) {
      case "lpad/2", "lpad/3", "rpad/2", "rpad/3" ->
          bounded("bounded " + name(call), call, constants, GrowthLifter::padding);
      case "repeat/2" -> repeat(call, constants);
      case "replace/3" -> replace(call);
      default -> null;
    };
  }

  private SqlNode repeat(SqlCall call, List<Secret> count) {
    List<Secret> both = constants(call, 0);
    if (both.isEmpty()) {
      return bounded("bounded repeat", call, count, c -> Repetitions.roomToRepeat(integer(c, 0)));
    }
    return new Opaque(new Meaning.Cast(SqlType.TEXT))
        .call(derived(call, both, c -> Repetitions.repeat(c.get(0).toString(), integer(c, 1))));
  }

  /** A replacement of a replacement first uses the room that the inner one has left. */
  private SqlNode replace(SqlCall call) {
    List<Secret> pairs = new ArrayList<>();
    SqlNode text = call;
    while (text instanceof SqlCall inner
        && name(inner).equals("replace")
        && constants(inner, 1).size() == 2) {
      pairs.addAll(0, constants(inner, 1));
      text = inner.operand(0);
    }
    return bounded(
        pairs.size() == 2 ? "bounded replace" : "replace again",
        call,
        pairs,
        c -> Repetitions.roomToReplace(c.stream().map(Object::toString).toList()));
  }

  private SqlNode bounded(
      String function, SqlCall call, List<Secret> sources, Function<List<Object>, Object> rule) {
    List<SqlNode> operands = new ArrayList<>();
    call.getOperandList().forEach(operand -> operands.add(expressions.apply(operand)));
    operands.add(derived(call, sources, rule));
    return Opaque.function(function).call(operands);
  }

  /** It goes by a literal, since only those are shared with the copies of an expression. */
  private SqlNode derived(SqlCall call, List<Secret> sources, Function<List<Object>, Object> rule) {
    SqlNode leaf = Literals.withoutCast(call.operand(1));
    return slot(slots.derivedSlot(leaf, new Secret.Derived(sources, rule)), true);
  }

  /** The operands from one on. Empty unless all of those are constants. */
  private List<Secret> constants(SqlCall call, int first) {
    List<Secret> secrets =
        call.getOperandList().stream()
            .skip(first)
            .map(operand -> Literals.cell(operand, slots.environment()))
            .filter(Objects::nonNull)
            .toList();
    return first + secrets.size() == call.operandCount() ? secrets : List.of();
  }

  private static String padding(List<Object> constants) {
    String fill = constants.size() == 1 ? " " : constants.get(1).toString();
    return Repetitions.padding(fill, integer(constants, 0));
  }

  private static int integer(List<Object> constants, int index) {
    return (Integer) Conversion.to(SqlType.INTEGER, constants.get(index));
  }
}
