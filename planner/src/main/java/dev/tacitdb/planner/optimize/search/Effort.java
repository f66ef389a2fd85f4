package dev.tacitdb.planner.optimize.search;

import dev.tacitdb.planner.optimize.problem.Limits;
import dev.tacitdb.planner.optimize.problem.Problem;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Bounds the work of one search. Anyone who reaches the server can ask for one. */
final class Effort {
  /** Rewrites add a few parts for each step. */
  private static final int MAX_PARTS = 4 * Limits.MAX_STEPS;

  /** In facts read. Past the first, joins are ordered greedily; past the second, not at all. */
  private static final long THOROUGH = 2_000_000;

  private static final long MAXIMUM = 50_000_000;

  private long spent;

  /** Refuses a problem that is too large or is no tree, before any work on it. */
  static void checkSize(Problem problem) throws SQLException {
    if (problem.parts().size() > MAX_PARTS || problem.revealed().size() > MAX_PARTS) {
      throw Limits.tooComplex();
    }
    Set<Integer> used = new HashSet<>();
    for (Problem.Part part : problem.parts()) {
      List<Integer> inputs = part.shape().inputs();
      boolean joins = part.shape() instanceof Problem.Joins;
      if ((joins && (inputs.size() < 2 || inputs.size() > Limits.MAX_MEMBERS))
          || !inputs.stream().allMatch(used::add)) {
        throw new IllegalArgumentException("The parts are no tree");
      }
    }
  }

  boolean allowsThoroughSearch() {
    return spent < THOROUGH;
  }

  void spend(long facts) throws SQLException {
    spent += facts;
    if (spent > MAXIMUM) {
      throw Limits.tooComplex();
    }
  }
}
