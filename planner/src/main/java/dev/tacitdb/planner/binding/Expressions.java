package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.relational.Terms;
import dev.tacitdb.planner.shape.FieldFunction;
import dev.tacitdb.planner.shape.Meaning;
import dev.tacitdb.planner.shape.Over;
import dev.tacitdb.planner.shape.RandomUuid;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/** Types Calcite's expressions, from the leaves up. */
final class Expressions {
  private final Typing typing;

  private final SequenceCalls sequences;

  Expressions(Typing typing, Catalog catalog) {
    this.sequences = new SequenceCalls(typing, catalog);
    this.typing = typing;
  }

  Expr condition(RexNode node, List<Operand> columns) {
    return typing.condition(bind(node, columns));
  }

  Operand bind(RexNode node, List<Operand> columns) {
    if (node instanceof RexInputRef column) {
      return columns.get(column.getIndex());
    }
    if (node instanceof RexLiteral literal) {
      return constant(literal);
    }
    var call = (RexCall) node;
    return apply(
        Terms.meaning(call), call.getOperands().stream().map(o -> bind(o, columns)).toList());
  }

  Operand apply(Meaning meaning, List<Operand> operands) {
    if (meaning instanceof Meaning.Slot slot) {
      return new Operand.Slot(slot.index(), slot.nullable());
    }
    if (meaning instanceof Meaning.Function function) {
      return Functions.bind(new Arguments(typing, function.name(), operands));
    }
    if (meaning instanceof Meaning.Sequence call) {
      return new Operand.Typed(sequences.bind(call, operands));
    }
    if (meaning instanceof Meaning.Cast cast) {
      return new Operand.Typed(typing.cast(operands.get(0), cast.type()));
    }
    if (meaning instanceof FieldFunction function) {
      return new Operand.Typed(new DateParts(typing).bind(function, operands));
    }
    if (meaning instanceof RandomUuid random) {
      Expr number = Numbers.integer(random.call());
      return new Operand.Typed(Typing.call(Operator.RANDOM_UUID, SqlType.UUID, number));
    }
    if (meaning instanceof Over) {
      throw Refusal.unsupported("Comparing a window function with the rows of a subquery");
    }
    Meaning.Round round = (Meaning.Round) meaning;
    Expr value = typing.own(operands.get(0), Types.decimal(1, round.places()));
    return new Operand.Typed(Numbers.toPlaces(round.function(), value, round.places()));
  }

  /** The user's literals are slots by now, so this is one that Calcite introduced. */
  static Operand constant(RexLiteral literal) {
    if (literal.isNull()) {
      return new Operand.Null();
    }
    if (literal.getValue() instanceof Boolean truth) {
      return new Operand.Typed(truth ? Expr.TRUE : Expr.FALSE);
    }
    return new Operand.Typed(Numbers.integer(RexLiteral.intValue(literal)));
  }
}
