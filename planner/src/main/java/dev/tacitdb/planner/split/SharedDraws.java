package dev.tacitdb.planner.split;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The random calls whose rows a statement reads more than once, as it may a WITH query's. Each
 * reader gets a plan of its own in the engine, which would draw again, so the driver draws for all.
 */
record SharedDraws(Set<Expr> calls) {
  static SharedDraws of(List<Step> steps) {
    var reads = new int[steps.size()];
    reads[steps.size() - 1] = 1;
    Set<Expr> seen = new HashSet<>();
    Set<Expr> shared = new HashSet<>();
    for (int at = steps.size() - 1; at >= 0; at--) {
      Step step = steps.get(at);
      for (int input : StepInputs.of(step)) {
        reads[input] = Math.min(2, reads[input] + reads[at]);
      }
      for (Expr call : drawsOf(step)) {
        if (reads[at] > 1 || (reads[at] == 1 && !seen.add(call))) {
          shared.add(call);
        }
      }
    }
    var draws = new SharedDraws(shared);
    if (steps.stream().anyMatch(step -> step instanceof Step.Join && draws.areIn(step))) {
      throw Refusal.unsupported("A random condition of a join whose rows are read twice");
    }
    return draws;
  }

  boolean areIn(Step step) {
    return !calls.isEmpty() && drawsOf(step).stream().anyMatch(calls::contains);
  }

  private static List<Expr> drawsOf(Step step) {
    return Needs.terms(List.of(step))
        .filter(term -> term instanceof Expr.Call call && call.operator().isRandom())
        .distinct()
        .toList();
  }
}
