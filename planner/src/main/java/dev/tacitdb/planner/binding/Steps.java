package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.List;

/** The steps of a logical plan under construction. */
final class Steps {
  private static final int MAX_STEPS = 100_000;

  private final List<Step> steps = new ArrayList<>();

  List<Step> upTo(Relation result) {
    return List.copyOf(steps.subList(0, result.step() + 1));
  }

  /** Recursive queries that nest are each bound twice, so a short text can make many steps. */
  int add(Step step) {
    if (steps.size() >= MAX_STEPS) {
      throw Refusal.tooComplex("it has over " + MAX_STEPS + " operators");
    }
    steps.add(step);
    return steps.size() - 1;
  }

  Relation filter(Relation input, Expr condition) {
    return input.through(add(new Step.Filter(input.step(), checked(condition))));
  }

  Relation project(Relation input, List<Expr> expressions) {
    Limits.checkColumns(expressions.size());
    expressions.forEach(Steps::checked);
    boolean unchanged = expressions.equals(Relation.references(input.stored()));
    return Relation.of(
        unchanged ? input.step() : add(new Step.Project(input.step(), expressions)),
        expressions.stream().map(Expr::type).toList());
  }

  /** Gives the keys, then the calls. */
  Relation aggregate(Relation input, List<Integer> keys, List<Step.AggregateCall> calls) {
    List<SqlType> types = new ArrayList<>();
    keys.forEach(key -> types.add(input.stored().get(key)));
    calls.forEach(call -> types.add(call.type()));
    return Relation.of(
        add(new Step.Aggregate(input.step(), keys, calls, Step.Grouping.SORT)), types);
  }

  /** With more columns, which a step that has this input adds. The query does not see them yet. */
  Relation extend(Relation input, Step step, List<SqlType> added) {
    List<SqlType> types = new ArrayList<>(input.stored());
    types.addAll(added);
    return new Relation(add(step), types, input.columns());
  }

  Relation join(Relation left, Relation right, Step.JoinKind kind, Expr condition) {
    List<SqlType> types = new ArrayList<>(left.stored());
    types.addAll(
        switch (kind) {
          case INNER, LEFT, FULL -> right.stored();
          case MARK -> List.of(SqlType.BOOLEAN);
          case SEMI, ANTI -> List.of();
        });
    List<Integer> carry = Relation.ordinals(right.stored().size());
    var join =
        new Step.Join(
            left.step(),
            right.step(),
            kind,
            List.of(),
            carry,
            checked(condition),
            false,
            Step.Lookup.CHEAPEST);
    return Relation.of(add(join), types);
  }

  /** Of inputs that have the same types. */
  Relation union(List<Relation> inputs) {
    Relation first = inputs.get(0);
    return inputs.size() == 1
        ? first
        : first.through(add(new Step.Union(inputs.stream().map(Relation::step).toList())));
  }

  private static Expr checked(Expr expression) {
    countNodes(expression, 1, 0);
    return expression;
  }

  /** Stops at the limits, because repeated operands can make an expression exponentially large. */
  private static int countNodes(Expr expression, int depth, int countedBefore) {
    int count = countedBefore + 1;
    if (depth > Limits.EXPRESSION_DEPTH || count > Limits.EXPRESSION_NODES) {
      throw Refusal.tooComplex("an expression is too deep or too large");
    }
    if (expression instanceof Expr.Call call) {
      for (Expr argument : call.arguments()) {
        count = countNodes(argument, depth + 1, count);
      }
    }
    return count;
  }
}
