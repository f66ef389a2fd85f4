package dev.tacitdb.planner.optimize.logical;

import dev.tacitdb.protocol.Rows;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * An expression of a statement has the shape of a generated column's, so its plan depends on
 * whether their constants are equal.
 *
 * @param pairs hold the schema's constants, and none of a statement's
 * @param matched how it came out for the plan
 */
public record ConstantTest(int table, int column, List<Pair> pairs, boolean matched) {
  /** One of the statement's parameters, and what the column's expression has in its place. */
  public record Pair(int parameter, @Nullable Object stored) {}

  static boolean allEqual(List<Pair> pairs, IntFunction<Rows.Column> parameters) {
    return pairs.stream()
        .allMatch(p -> Objects.equals(parameters.apply(p.parameter()).values().get(0), p.stored()));
  }

  /** Whether it comes out the same for another run. */
  public boolean holdsFor(IntFunction<Rows.Column> parameters) {
    return allEqual(pairs, parameters) == matched;
  }
}
