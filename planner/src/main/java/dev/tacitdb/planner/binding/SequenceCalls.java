package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Numbers.integer;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.Meaning;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;

/** Binds nextval and its kin. */
final class SequenceCalls {
  private static final int ANY_SEQUENCE = 0;

  private final Typing typing;
  private final Catalog catalog;

  SequenceCalls(Typing typing, Catalog catalog) {
    this.typing = typing;
    this.catalog = catalog;
  }

  Expr bind(Meaning.Sequence call, List<Operand> operands) {
    int sequence = sequence(call);
    return switch (call.function() + "/" + operands.size()) {
      case "nextval/0" -> nextValue(sequence, call.call());
      case "currval/0" -> Typing.call(Operator.CURRVAL, SqlType.BIGINT, integer(sequence));
      case "setval/1", "setval/2" ->
          Typing.call(
              Operator.SETVAL,
              SqlType.BIGINT,
              integer(sequence),
              integer(call.call()),
              typing.assign(operands.get(0), new Catalog.Column("value", SqlType.BIGINT, true, 2)),
              operands.size() == 1 ? Expr.TRUE : typing.condition(operands.get(1)));
      default ->
          throw new Refusal(
              SqlState.UNDEFINED_FUNCTION,
              "There is no function %s with %d arguments"
                  .formatted(call.function(), operands.size() + 1));
    };
  }

  static Expr nextValue(int sequence, int call) {
    return Typing.call(Operator.NEXTVAL, SqlType.BIGINT, integer(sequence), integer(call));
  }

  static Expr lastValue() {
    return Typing.call(Operator.CURRVAL, SqlType.BIGINT, integer(ANY_SEQUENCE));
  }

  static Expr defaultOf(Catalog.Table table, int column, int call) {
    SqlType type = table.columns().get(column).type();
    return table.rules().defaultOf(column).isEmpty()
        ? new Expr.Null(type)
        : Typing.call(Operator.DEFAULT, type, integer(column), integer(call));
  }

  private int sequence(Meaning.Sequence call) {
    if (call.column().isEmpty()) {
      return Names.sequence(catalog, call.name()).id();
    }
    Catalog.Table table = Names.lookUp(catalog, call.name());
    List<Integer> used =
        table
            .rules()
            .defaultOf(Names.column(table, call.column()))
            .map(Rules.Default::sequences)
            .orElse(List.of());
    return catalog.sequences().stream()
        .filter(sequence -> sequence.owner() == table.id() && used.contains(sequence.id()))
        .findAny()
        .orElseThrow(
            () ->
                new Refusal(
                    SqlState.UNDEFINED_TABLE, "Column \"" + call.column() + "\" owns no sequence"))
        .id();
  }
}
