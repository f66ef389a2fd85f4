package dev.tacitdb.planner.optimize.problem;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Disjoint sets of columns. Each column begins alone. */
public final class Partition {
  private final Map<Integer, List<Integer>> sets = new LinkedHashMap<>();

  public List<Integer> setOf(int column) {
    return sets.getOrDefault(column, List.of(column));
  }

  public boolean together(int first, int second) {
    return setOf(first).get(0).equals(setOf(second).get(0));
  }

  public void merge(int first, int second) {
    if (together(first, second)) {
      return;
    }
    boolean firstIsLarger = setOf(first).size() >= setOf(second).size();
    List<Integer> moved = setOf(firstIsLarger ? second : first);
    List<Integer> merged =
        sets.computeIfAbsent(firstIsLarger ? first : second, one -> new ArrayList<>(List.of(one)));
    merged.addAll(moved);
    moved.forEach(column -> sets.put(column, merged));
  }

  /** The sets of two or more. */
  public List<List<Integer>> sets() {
    return sets.values().stream().distinct().toList();
  }
}
