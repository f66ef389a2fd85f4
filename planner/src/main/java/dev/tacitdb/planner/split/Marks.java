package dev.tacitdb.planner.split;

import dev.tacitdb.planner.optimize.logical.Rereads;
import dev.tacitdb.protocol.plan.Step;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A mark is a union of one input. It stands above each of a statement's {@link Rereads}, and no
 * work moves across it.
 */
public final class Marks {
  private Marks() {}

  static Step above(int input) {
    return new Step.Union(List.of(input));
  }

  public static boolean isMark(Step step) {
    return step instanceof Step.Union union && union.inputs().size() == 1;
  }

  /** The marks whose rows several fetches would make, or a fetch and the driver. */
  static Set<Step> scattered(Draft draft, List<Integer> fetches, Set<Step> inDriver) {
    Set<Step> seen = new HashSet<>(inDriver);
    Set<Step> scattered = new HashSet<>();
    for (int fetch : fetches) {
      draft.needed(fetch).stream()
          .mapToObj(draft::get)
          .filter(step -> isMark(step) && !seen.add(step))
          .forEach(scattered::add);
    }
    return scattered;
  }
}
