package dev.tacitdb.planner.optimize.search;

import dev.tacitdb.planner.optimize.problem.Limits;
import dev.tacitdb.planner.optimize.problem.Problem;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Bounds the work of one search, in facts read, and its memory. Anyone who reaches the server can
 * ask for one.
 */
final class Effort {
  /** Rewrites add a few parts for each step. */
  private static final int MAX_PARTS = 4 * Limits.MAX_STEPS;

  private static final int MAX_ACCESSES = 8;

  /** Past this, joins are ordered greedily. */
  private static final long THOROUGH = 2_000_000;

  private static final long MAXIMUM = 50_000_000;

  /** Each takes about a kilobyte of the memo. */
  private static final int MAX_ALTERNATIVES = 50_000;

  private long spent;
  private int alternatives;

  /** It is unchecked so that it can pass through the search's streams. */
  static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** Refuses a problem that is no tree, or whose estimates alone would take too long. */
  Effort(Problem problem) {
    int facts = Math.max(problem.revealed().size(), problem.manyGroups().size());
    if (Math.max(facts, problem.parts().size()) > MAX_PARTS) {
      throw new Exhausted();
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
        require(
            joins.members().stream().allMatch(member -> hasAllOutputs(member, problem)),
            "A member has fewer columns than its input");
      }
    }
  }

  private static boolean hasAllOutputs(Problem.Member member, Problem problem) {
    return member.columns().size() >= problem.parts().get(member.input()).outputs().size();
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
      keys += columns(member.uniqueKeys());
      keys += member.probes().required() ? columns(member.probes().keys()) : 0;

      facts += 1 + keys * keys + member.columns().size() + member.residual().columns().size();
    }
    return facts
        + joins.equalities().stream().mapToInt(equality -> 1 + equality.columns().size()).sum()
        + joins.conditions().stream().mapToInt(condition -> 1 + condition.columns().size()).sum();
  }

  /** The work of pricing an operator over one of its input's plans. */
  static long facts(Problem.Unary shape, Problem problem) {
    long facts = 1L + problem.parts().get(shape.input()).outputs().size();
    if (shape instanceof Problem.Sort sort) {
      return facts + sort.keys().size();
    } else if (shape instanceof Problem.Group group) {
      return facts + group.keys().size() + group.methods().size();
    } else if (shape instanceof Problem.Sweep sweep) {
      return facts + sweep.partition().size() + sweep.order().size();
    }
    return facts;
  }

  static long columns(List<List<Integer>> keys) {
    return keys.stream().mapToLong(key -> Math.max(1, key.size())).sum();
  }

  boolean allowsThoroughSearch() {
    return spent < THOROUGH;
  }

  void spend(long facts) {
    spent += facts;
    if (spent > MAXIMUM) {
      throw new Exhausted();
    }
  }

  void keepAlternative() {
    if (++alternatives > MAX_ALTERNATIVES) {
      throw new Exhausted();
    }
  }
}
