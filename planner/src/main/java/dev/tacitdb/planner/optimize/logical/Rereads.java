package dev.tacitdb.planner.optimize.logical;

import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepExpressions;
import dev.tacitdb.protocol.plan.StepInputs;
import dev.tacitdb.protocol.plan.StepKind;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the steps that must run only once, as a WITH query may have to: those that are read several
 * times, and whose rows are left to chance or to the order of their input, which a plan decides.
 */
public final class Rereads {
  private Rereads() {}

  /** For the position of each, that of the first which equals it. */
  public static Map<Integer, Integer> in(List<Step> steps) {
    List<Integer> firstEqual = new ArrayList<>();
    Map<Step, Integer> firsts = new HashMap<>();
    for (Step step : steps) {
      firstEqual.add(
          firsts.computeIfAbsent(StepInputs.map(step, firstEqual::get), key -> firstEqual.size()));
    }
    var reads = new int[steps.size()];
    reads[firstEqual.get(steps.size() - 1)] = 1;
    var shared = new BitSet();
    for (int at = steps.size() - 1; at >= 0; at--) {
      shared.set(at, reads[at] > 1 && mayVary(steps.get(at)));
      for (int input : StepInputs.of(steps.get(at))) {
        int first = firstEqual.get(input);
        reads[first] = Math.min(2, reads[first] + (shared.get(at) ? 1 : reads[at]));
      }
    }
    return IntStream.range(0, steps.size())
        .filter(at -> shared.get(firstEqual.get(at)))
        .boxed()
        .collect(Collectors.toMap(at -> at, firstEqual::get));
  }

  /** Whether two runs over the same rows, in different orders, could give different rows. */
  public static boolean mayVary(Step step) {
    return switch (StepKind.of(step)) {
      case LIMIT -> true;
      case AGGREGATE -> ((Step.Aggregate) step).calls().stream().anyMatch(Rereads::mayVary);
      case SWEEP -> ((Sweep) step).mayVary();
      case FILTER, PROJECT, JOIN -> StepExpressions.of(step).stream().anyMatch(Expr::isRandom);
      case SCAN, PROBE, RANGE, SEARCH, VALUES, ONE_ROW, COMPACT, SORT, UNION -> false;
      case RECURSION, WORKING_TABLE -> false;
    };
  }

  private static boolean mayVary(Step.AggregateCall call) {
    return switch (call.function()) {
      case ANY_VALUE, CO_MOMENT, STRING_AGG -> true;
      case SUM -> call.type().kind().isFloat();
      case COUNT_ROWS, COUNT, MIN, MAX, BIT_AND, BIT_OR -> false;
    };
  }
}
