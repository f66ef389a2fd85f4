package dev.tacitdb.planner.optimize.logical;

import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import dev.tacitdb.protocol.plan.WindowCall;
import dev.tacitdb.protocol.plan.WindowCall.Function;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the steps whose rows depend on how ties fall, and are read more than once, as a WITH
 * query's may be. Each reader gets a plan of its own, whose ties the server's choices could turn.
 */
public final class Rereads {
  private static final Set<Function> BY_POSITION =
      EnumSet.of(
          Function.ROW_NUMBER,
          Function.LAG,
          Function.LEAD,
          Function.NTH_VALUE,
          Function.LAST_VALUE,
          Function.STRING_AGG);

  private Rereads() {}

  /** Their positions. Equal steps count as one. */
  public static Set<Integer> in(List<Step> steps) {
    List<Integer> firstEqual = new ArrayList<>();
    Map<Step, Integer> firsts = new HashMap<>();
    for (Step step : steps) {
      firstEqual.add(
          firsts.computeIfAbsent(StepInputs.map(step, firstEqual::get), key -> firstEqual.size()));
    }
    var reads = new int[steps.size()];
    reads[firstEqual.get(steps.size() - 1)] = 1;
    for (int at = steps.size() - 1; at >= 0; at--) {
      for (int input : StepInputs.of(steps.get(at))) {
        int first = firstEqual.get(input);
        reads[first] = Math.min(2, reads[first] + reads[at]);
      }
    }
    return IntStream.range(0, steps.size())
        .filter(at -> reads[firstEqual.get(at)] > 1 && showsTies(steps.get(at)))
        .boxed()
        .collect(Collectors.toSet());
  }

  static boolean showsTies(Step step) {
    return step instanceof Step.Sort
        || step instanceof Step.Limit
        || (step instanceof Step.Window window
            && window.calls().stream().anyMatch(Rereads::showsTies));
  }

  private static boolean showsTies(WindowCall call) {
    return BY_POSITION.contains(call.function())
        || (call.frame().unit() == WindowCall.Unit.ROWS
            && !call.frame().equals(WindowCall.Frame.PARTITION));
  }
}
