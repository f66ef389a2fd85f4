package dev.tacitdb.planner.split;

import dev.tacitdb.planner.optimize.logical.Rereads;
import dev.tacitdb.protocol.plan.Step;
import java.util.List;

/**
 * A mark is a union of one input. It stands above each of a statement's {@link Rereads}, and no
 * work moves across it.
 */
final class Marks {
  private Marks() {}

  static Step above(int input) {
    return new Step.Union(List.of(input));
  }

  static boolean isMark(Step step) {
    return step instanceof Step.Union union && union.inputs().size() == 1;
  }

  /** Whether the driver and a fetch, or two fetches, could each be making the same marked rows. */
  static boolean areScattered(Division division) {
    DriverPlan driver = division.driver();
    long places = division.parts().stream().filter(part -> areIn(part.plan().steps())).count();
    return places + (driver != null && areIn(driver.steps()) ? 1 : 0) > 1;
  }

  private static boolean areIn(List<Step> steps) {
    return steps.stream().anyMatch(Marks::isMark);
  }
}
