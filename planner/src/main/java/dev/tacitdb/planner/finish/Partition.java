package dev.tacitdb.planner.finish;

import dev.tacitdb.planner.operators.WindowCall;
import dev.tacitdb.planner.operators.WindowCall.Edge;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of one partition of a window, in its order, and the frame of each. */
final class Partition {
  private final List<List<@Nullable Object>> rows;
  private final List<Step.SortKey> order;

  /** Where each group of peers starts, and then where the last one ends. */
  private final List<Integer> starts = new ArrayList<>();

  private final int[] groupOf;

  /** The rows from one position up to another, which is left out. */
  record Span(int from, int to) {}

  Partition(List<List<@Nullable Object>> rows, List<Step.SortKey> order) {
    Comparator<List<@Nullable Object>> comparator = Row.order(order);
    this.rows = rows;
    this.order = order;
    groupOf = new int[rows.size()];
    for (int row = 0; row < rows.size(); row++) {
      if (row == 0 || comparator.compare(rows.get(row - 1), rows.get(row)) != 0) {
        starts.add(row);
      }
      groupOf[row] = starts.size() - 1;
    }
    starts.add(rows.size());
  }

  List<List<@Nullable Object>> rows() {
    return rows;
  }

  int groupOf(int row) {
    return groupOf[row];
  }

  Span peers(int row) {
    return new Span(starts.get(groupOf[row]), starts.get(groupOf[row] + 1));
  }

  /** In order, and none of them empty. */
  List<Span> frame(int row, WindowCall.Frame frame) {
    int from = edge(row, frame.unit(), frame.start(), false);
    int to = edge(row, frame.unit(), frame.end(), true);
    var self = new Span(row, row + 1);
    Span gap =
        switch (frame.exclusion()) {
          case NO_OTHERS -> new Span(to, to);
          case CURRENT_ROW -> self;
          case GROUP, TIES -> peers(row);
        };
    Span spared = frame.exclusion() == WindowCall.Exclusion.TIES ? self : new Span(0, 0);
    return Stream.of(new Span(0, gap.from()), spared, new Span(gap.to(), rows.size()))
        .map(span -> new Span(Math.max(from, span.from()), Math.min(to, span.to())))
        .filter(span -> span.from() < span.to())
        .toList();
  }

  /** The position of the frame's first row, or of the one after its last. */
  private int edge(int row, WindowCall.Unit unit, WindowCall.Bound bound, boolean isEnd) {
    if (bound.edge() == Edge.UNBOUNDED) {
      return isEnd ? rows.size() : 0;
    } else if (unit == WindowCall.Unit.RANGE && bound.edge() != Edge.CURRENT) {
      return search(bound.columns().get(0), rows.get(row).get(bound.columns().get(1)), isEnd);
    }
    long offset = isEnd ? 1 : 0;
    if (bound.edge() != Edge.CURRENT) {
      long given = (Long) Objects.requireNonNull(rows.get(row).get(bound.columns().get(0)));
      offset += Math.min(given, rows.size()) * (bound.edge() == Edge.PRECEDING ? -1 : 1);
    }
    return unit == WindowCall.Unit.ROWS
        ? within(row + offset, rows.size())
        : starts.get(within(groupOf[row] + offset, starts.size() - 1));
  }

  /** The first row whose key is not before the value, or the first whose key is after it. */
  private int search(int column, @Nullable Object value, boolean after) {
    int low = 0;
    int high = rows.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (Row.compare(order.get(0), rows.get(middle).get(column), value) < (after ? 1 : 0)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static int within(long position, int most) {
    return (int) Math.max(0, Math.min(most, position));
  }
}
