package dev.tacitdb.planner.optimize.search;

import static dev.tacitdb.planner.optimize.problem.Problem.FEW_SLOTS;

import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.optimize.problem.Problem.Reveal;
import dev.tacitdb.planner.optimize.search.Memo.Candidate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A point that plans are sought for.
 *
 * @param attributes those of the columns that are needed there
 */
record Goal(
    Memo memo, Point point, Reveal reveal, double rows, Set<Integer> attributes, int planes) {
  /** Offers an operator as it is and, where that is permitted and sheds enough, compacted. */
  void offer(Layout produced, double cost, List<Choice> choices, List<Candidate> inputs) {
    Layout layout = produced.keeping(attributes);
    double kept = Math.max(FEW_SLOTS, rows);
    boolean sheds = kept <= Costs.MAX_COMPACTED_SHARE * layout.slots();
    if (reveal != Reveal.REQUIRED || !sheds) {
      memo.offer(point, layout, cost, choices, inputs);
    }
    if (reveal != Reveal.FORBIDDEN && sheds) {
      List<Choice> all = new ArrayList<>(choices);
      if (reveal == Reveal.PERMITTED) {
        all.add(new Choice.Compact(point));
      }
      double compacting = Costs.compact(layout.slots(), kept, planes);
      memo.offer(point, layout.withSlots(kept), cost + compacting, all, inputs);
    }
  }
}
