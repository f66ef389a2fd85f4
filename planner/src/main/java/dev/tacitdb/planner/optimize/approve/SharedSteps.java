package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;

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

  private Step meaning(Step step) {
    Step overAlike = mapInputs(step, firstAlike::get);
    return overAlike instanceof Step.Aggregate a
        ? new Step.Aggregate(a.input(), a.keys(), a.calls(), Step.Grouping.SORT)
        : overAlike;
  }

  /** The positions of a step and of all that it needs, ascending. */
  List<Integer> neededBy(int last) {
    SortedSet<Integer> needed = new TreeSet<>(List.of(last));
    for (int position = last; position >= 0; position--) {
      if (needed.contains(position)) {
        mapInputs(
            steps.get(position),
            input -> {
              needed.add(input);
              return input;
            });
      }
    }
    return List.copyOf(needed);
  }

  /** The steps at those positions, renumbered to stand alone. */
  List<Step> select(List<Integer> needed) {
    return needed.stream().map(step -> mapInputs(steps.get(step), needed::indexOf)).toList();
  }

  private static Step mapInputs(Step step, IntUnaryOperator to) {
    if (step instanceof Step.Filter filter) {
      return new Step.Filter(to.applyAsInt(filter.input()), filter.condition());
    } else if (step instanceof Step.Project project) {
      return new Step.Project(to.applyAsInt(project.input()), project.expressions());
    } else if (step instanceof Step.Compact compact) {
      return new Step.Compact(to.applyAsInt(compact.input()));
    } else if (step instanceof Step.Sort sort) {
      return new Step.Sort(to.applyAsInt(sort.input()), sort.keys());
    } else if (step instanceof Step.Limit limit) {
      return new Step.Limit(to.applyAsInt(limit.input()), limit.offset(), limit.count());
    } else if (step instanceof Step.Aggregate a) {
      return new Step.Aggregate(to.applyAsInt(a.input()), a.keys(), a.calls(), a.grouping());
    } else if (step instanceof Step.Union union) {
      return new Step.Union(union.inputs().stream().map(to::applyAsInt).toList());
    } else if (step instanceof Step.Join join) {
      return new Step.Join(
          to.applyAsInt(join.left()),
          to.applyAsInt(join.right()),
          join.kind(),
          join.keys(),
          join.carry(),
          join.residual(),
          join.rightUnique(),
          join.lookup());
    }
    return step;
  }
}
