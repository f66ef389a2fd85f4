package dev.tacitdb.planner.finish;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A segment tree, which gives an aggregate of any frame in logarithmic time. */
final class FoldTree {
  private final Fold fold;
  private final int size;
  private final @Nullable Object[] states;

  FoldTree(Fold fold, List<List<@Nullable Object>> rows) {
    this.fold = fold;
    size = rows.size();
    states = new Object[2 * size];
    for (int row = 0; row < size; row++) {
      states[size + row] = fold.of(rows.get(row));
    }
    for (int node = size - 1; node > 0; node--) {
      states[node] = fold.merge(states[2 * node], states[2 * node + 1]);
    }
  }

  @Nullable Object over(List<Partition.Span> frame) {
    Object state = null;
    for (Partition.Span span : frame) {
      Object tail = null;
      for (int from = size + span.from(), to = size + span.to(); from < to; from /= 2, to /= 2) {
        if (from % 2 == 1) {
          state = fold.merge(state, states[from++]);
        }
        if (to % 2 == 1) {
          tail = fold.merge(states[--to], tail);
        }
      }
      state = fold.merge(state, tail);
    }
    return fold.result(state);
  }
}
