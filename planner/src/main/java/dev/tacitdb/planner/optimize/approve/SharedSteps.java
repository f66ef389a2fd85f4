package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Steps, among which a repeated subplan is there once. Two joins or groupings count as one even if
 * the server chose to compact or group differently on the way to them, since their rows are equal.
 */
final class SharedSteps {
  private final List<Step> steps = new ArrayList<>();
  private final Map<Step, Integer> positions = new HashMap<>();

  /** For each step, the first that yields the same live rows. */
  private final List<Integer> firstAlike = new ArrayList<>();

  private final Map<Step, Integer> byMeaning = new HashMap<>();

  /** The position of a step that can stand for this one. */
  int add(Step step) {
    Integer known = positions.get(step);
    if (known != null) {
      return known;
    }
    int position = steps.size();
    int alike =
        step instanceof Step.Compact compact
            ? firstAlike.get(compact.input())
            : byMeaning.computeIfAbsent(meaning(step), unused -> position);
    if (alike != position && (step instanceof Step.Aggregate || step instanceof Step.Join)) {
      return alike;
    }
    steps.add(step);
    positions.put(step, position);
    firstAlike.add(alike);
    return position;
  }

  Step get(int position) {
    return steps.get(position);
  }

  private Step meaning(Step step) {
    Step overAlike = StepInputs.map(step, firstAlike::get);
    return overAlike instanceof Step.Aggregate a
        ? new Step.Aggregate(a.input(), a.keys(), a.calls(), Step.Grouping.SORT)
        : overAlike;
  }

  /** The positions of a step and of all that it needs, ascending. */
  List<Integer> neededBy(int last) {
    SortedSet<Integer> needed = new TreeSet<>(List.of(last));
    for (int position = last; position >= 0; position--) {
      if (needed.contains(position)) {
        needed.addAll(StepInputs.of(steps.get(position)));
      }
    }
    return List.copyOf(needed);
  }

  /** The steps at those positions, renumbered to stand alone. */
  List<Step> select(List<Integer> needed) {
    return needed.stream().map(step -> StepInputs.map(steps.get(step), needed::indexOf)).toList();
  }
}
