package dev.tacitdb.planner.optimize.search;

import dev.tacitdb.planner.optimize.problem.Limits;
import dev.tacitdb.planner.optimize.problem.Problem;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Bounds the work of one search, in facts read. Anyone who reaches the server can ask for one. */
final class Effort {
  /** Rewrites add a few parts for each step. */
  private static final int MAX_PARTS = 4 * Limits.MAX_STEPS;

  private static final int MAX_ACCESSES = 8;

  /** Past this, joins are ordered greedily. */
  private static final long THOROUGH = 2_000_000;

  private static final long MAXIMUM = 50_000_000;

  private long spent;

  /** Refuses a problem that is no tree, or whose estimates alone would take too long. */
  Effort(Problem problem) throws SQLException {
    if (problem.parts().size() > MAX_PARTS || problem.revealed().size() > MAX_PARTS) {
      throw Limits.tooComplex();
    }
    Set<Integer> used = new HashSet<>();
    for (Problem.Part part : problem.parts()) {
      require(part.shape().inputs().stream().allMatch(used::add), "The parts are no tree");
      if (part.shape() instanceof Problem.Table table) {
        require(table.accesses().size() <= MAX_ACCESSES, "A table has too many accesses");
      } else if (part.shape() instanceof Problem.Joins joins) {
        int members = joins.members().size();
        require(members >= 2 && members <= Limits.MAX_MEMBERS, "A join has a wrong size");
        require(
            joins.equalities().stream().allMatch(equality -> equality.columns().size() <= members),
            "An equality has more columns than there are members");
        spend(facts(joins, part.outputs()) * (members + problem.revealed().size()));
      }
    }
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  /** The work of one question about some joins. Keys are compared with each other. */
  static long facts(Problem.Joins joins, List<Integer> outputs) {
    long facts = (long) outputs.size() + joins.rules().size();
    for (Problem.Member member : joins.members()) {
      long keys = member.keys().size();
      keys += member.uniqueKeys().stream().mapToInt(key -> Math.max(1, key.size())).sum();

      facts += 1 + keys * keys + member.columns().size() + member.residual().columns().size();
    }
    return facts
        + joins.equalities().stream().mapToInt(equality -> 1 + equality.columns().size()).sum()
        + joins.conditions().stream().mapToInt(condition -> 1 + condition.columns().size()).sum();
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
