package dev.tacitdb.planner.optimize.search;

import static dev.tacitdb.planner.optimize.problem.Problem.FEW_SLOTS;

import dev.tacitdb.planner.optimize.cost.Costs;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.planner.optimize.problem.Problem.Reveal;
import dev.tacitdb.planner.optimize.search.Memo.Candidate;
import dev.tacitdb.protocol.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A point that plans are sought for.
 *
 * @param plain whether ordinary operators reach it
 * @param attributes those of the columns that are needed there. A stranger picks the numbers, so
 *     this is no {@link Set#of}, which is quadratic where hashes collide
 */
record Goal(
    Memo memo,
    Problem problem,
    Point point,
    Reveal reveal,
    boolean plain,
    double rows,
    Set<Integer> attributes,
    int planes) {

  /** Offers an operator as it is and, where that is permitted and sheds enough, compacted. */
  void offer(Layout produced, double cost, List<Choice> choices, List<Candidate> inputs) {
    if (plain) {
      // An ordinary operator gives live rows only. Their number costs nothing, and corrects a
      // guess.
      offerCompacted(produced.withSlots(Math.min(produced.slots(), rows)), cost, choices, inputs);
      return;
    }
    double kept = keptSlots(produced.slots());
    boolean sheds = kept <= Costs.MAX_COMPACTED_SHARE * produced.slots();
    if (reveal != Reveal.REQUIRED || !sheds) {
      offerAsItIs(produced, cost, choices, inputs);
    }
    if (reveal != Reveal.FORBIDDEN && sheds) {
      offerCompacted(
          produced.withSlots(kept),
          cost + Costs.compact(produced.slots(), kept, planes),
          choices,
          inputs);
    }
  }

  /** The slots that a compaction here would leave of so many. */
  double keptSlots(double slots) {
    Mode mode = problem.mode();
    return mode.padded() ? mode.resultSlots(slots) : Math.min(slots, Math.max(FEW_SLOTS, rows));
  }

  void offerAsItIs(Layout layout, double cost, List<Choice> choices, List<Candidate> inputs) {
    memo.offer(
        point,
        layout.keeping(problem.reusesOrder() ? attributes : Set.of()),
        cost,
        choices,
        inputs);
  }

  /** The layout and the cost take in the compaction. */
  void offerCompacted(Layout layout, double cost, List<Choice> choices, List<Candidate> inputs) {
    List<Choice> all = new ArrayList<>(choices);
    if (reveal == Reveal.PERMITTED) {
      all.add(new Choice.Compact(point));
    }
    offerAsItIs(layout, cost, all, inputs);
  }
}
