package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepExpressions;
import dev.tacitdb.protocol.plan.StepInputs;
import dev.tacitdb.protocol.plan.StepKind;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps nextval and setval to the places where each row calls them once. The optimizer moves
 * expressions across filters, joins and groupings, and may repeat them.
 */
public final class SequencePlaces {
  private static final Set<Operator> BRANCHING =
      EnumSet.of(Operator.CASE, Operator.COALESCE, Operator.AND, Operator.OR);

  private SequencePlaces() {}

  public static void check(Plan plan) {
    Set<List<Object>> earlierCalls = new HashSet<>();
    var drawn = new BitSet();
    for (int position = 0; position < plan.steps().size(); position++) {
      Step step = plan.steps().get(position);
      Set<List<Object>> calls = callsIn(StepExpressions.of(step));
      boolean inherits = StepInputs.of(step).stream().anyMatch(drawn::get);
      if ((regroups(step) && (inherits || !calls.isEmpty()))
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

  private static boolean regroups(Step step) {
    return switch (StepKind.of(step)) {
      case FILTER, JOIN, AGGREGATE -> true;
      case SCAN, PROBE, RANGE, SEARCH, VALUES, ONE_ROW, WORKING_TABLE -> false;
      case PROJECT, COMPACT, SORT, LIMIT, UNION, RECURSION, SWEEP -> false;
    };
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
}
