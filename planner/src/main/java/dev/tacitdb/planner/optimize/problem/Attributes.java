package dev.tacitdb.planner.optimize.problem;

import dev.tacitdb.planner.optimize.problem.Problem.KeyRole;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * Columns that any join of the statement compares, taken as one attribute. That is too coarse to
 * decide a plan's meaning, but good for following orders and guessing at distinct values.
 */
public final class Attributes {
  /** How often a value that identifies something is taken to repeat where it is not unique. */
  private static final double REPEATS = 4;

  private final Partition partition = new Partition();
  private final Map<Integer, Double> keyed = new HashMap<>();
  private final Map<Integer, Double> repeated = new HashMap<>();

  public Attributes(Problem problem) {
    for (Problem.Part part : problem.parts()) {
      if (part.shape() instanceof Problem.Joins joins) {
        for (Problem.Equality equality : joins.equalities()) {
          equality.columns().forEach(column -> partition.merge(equality.columns().get(0), column));
        }
        for (Problem.Member member : joins.members()) {
          member.keys().forEach(key -> partition.merge(key.left(), key.right()));
        }
      }
    }
    problem
        .columns()
        .forEach(
            (number, column) -> {
              if (column.role() == KeyRole.WHOLE) {
                keyed.merge(of(number), column.bound(), Math::max);
              } else if (column.role() == KeyRole.PART || partition.setOf(number).size() > 1) {
                repeated.merge(of(number), column.bound() / REPEATS, Math::min);
              }
            });
  }

  public int of(int column) {
    return partition.setOf(column).get(0);
  }

  public List<Integer> of(List<Integer> columns) {
    return columns.stream().map(this::of).distinct().toList();
  }

  /** The number of distinct values, where keys or joins hint at it. */
  OptionalDouble domain(int column) {
    Double values = keyed.getOrDefault(of(column), repeated.get(of(column)));
    return values == null ? OptionalDouble.empty() : OptionalDouble.of(Math.max(1, values));
  }
}
