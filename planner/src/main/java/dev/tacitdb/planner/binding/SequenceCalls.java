package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.Meaning;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Binds nextval and its kin, and keeps them to the places where each row calls them once. */
public final class SequenceCalls {
  private static final int ANY_SEQUENCE = 0;
  private static final Set<Operator> BRANCHING =
      EnumSet.of(Operator.CASE, Operator.COALESCE, Operator.AND, Operator.OR);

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
      case "currval/0" -> Typing.call(Operator.CURRVAL, SqlType.BIGINT, constant(sequence));
      case "setval/1", "setval/2" ->
          Typing.call(
              Operator.SETVAL,
              SqlType.BIGINT,
              constant(sequence),
              constant(call.call()),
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
    return Typing.call(Operator.NEXTVAL, SqlType.BIGINT, constant(sequence), constant(call));
  }

  static Expr lastValue() {
    return Typing.call(Operator.CURRVAL, SqlType.BIGINT, constant(ANY_SEQUENCE));
  }

  static Expr defaultOf(Catalog.Table table, int column, int call) {
    SqlType type = table.columns().get(column).type();
    return table.rules().defaultOf(column).isEmpty()
        ? new Expr.Null(type)
        : Typing.call(Operator.DEFAULT, type, constant(column), constant(call));
  }

  /** The optimizer moves expressions across filters, joins and groupings, and may repeat them. */
  public static void checkPlaces(Plan plan) {
    Set<List<Object>> earlierCalls = new HashSet<>();
    var drawn = new BitSet();
    for (int position = 0; position < plan.steps().size(); position++) {
      Step step = plan.steps().get(position);
      Set<List<Object>> calls = callsIn(step);
      boolean inherits = StepInputs.of(step).stream().anyMatch(drawn::get);
      boolean regroups =
          step instanceof Step.Filter
              || step instanceof Step.Join
              || step instanceof Step.Aggregate;
      if ((regroups && (inherits || !calls.isEmpty()))
          || !Collections.disjoint(calls, earlierCalls)) {
        throw Refusal.unsupported(
            "nextval or setval, other than in the values that a statement gives or stores,");
      }
      earlierCalls.addAll(calls);
      drawn.set(position, inherits || !calls.isEmpty());
    }
    if (plan.sink() instanceof Plan.Write write) {
      callsIn(write.expressions());
    }
  }

  private static Set<List<Object>> callsIn(Step step) {
    List<Expr> expressions =
        step instanceof Step.Project project
            ? project.expressions()
            : step instanceof Step.Filter filter
                ? List.of(filter.condition())
                : step instanceof Step.Join join ? List.of(join.residual()) : List.of();
    return callsIn(expressions);
  }

  private static Set<List<Object>> callsIn(List<Expr> expressions) {
    Set<List<Object>> calls = new HashSet<>();
    for (Expr term : expressions.stream().filter(Expr::isVolatile).flatMap(Expr::terms).toList()) {
      if (term instanceof Expr.Call call && call.operator().isVolatile()) {
        calls.add(List.of(call.operator(), call.arguments().subList(0, 2)));
      } else if (term instanceof Expr.Call call
          && BRANCHING.contains(call.operator())
          && sets(call)) {
        throw Refusal.unsupported("setval under a condition");
      }
    }
    return calls;
  }

  private static boolean sets(Expr expr) {
    return Expr.terms(expr)
        .anyMatch(term -> term instanceof Expr.Call call && call.operator() == Operator.SETVAL);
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

  private static Expr constant(int value) {
    return new Expr.Constant(value, SqlType.INTEGER);
  }
}
