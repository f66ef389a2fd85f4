package dev.tacitdb.planner.optimize;

import dev.tacitdb.planner.optimize.approve.Agenda;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.protocol.Catalog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * What the runs of one statement have revealed, under all of its plans. Only the largest size at
 * each point is kept, so constants that alternate cannot make plans alternate.
 */
final class Observations {
  private static final int MAX_SEARCHES = 5;

  private final Map<Point, Long> sizes = new LinkedHashMap<>();
  private final Set<Integer> manyGroups = new TreeSet<>();
  private int searches = 1;

  /** Notes a size, and returns the largest seen at its point. */
  synchronized long addSize(Point point, long rows) {
    return sizes.merge(point, rows, Math::max);
  }

  synchronized Optional<Long> size(Point point) {
    return Optional.ofNullable(sizes.get(point));
  }

  /** Notes that a grouping had over 64 groups, and returns whether that is news. */
  synchronized boolean addManyGroups(Point point) {
    return manyGroups.add(point.part());
  }

  synchronized boolean allowsAnotherSearch() {
    return searches < MAX_SEARCHES;
  }

  synchronized Observations nextRound() {
    var next = new Observations();
    next.sizes.putAll(sizes);
    next.manyGroups.addAll(manyGroups);
    next.searches = searches + 1;
    return next;
  }

  synchronized Problem describe(Agenda agenda, Catalog catalog) {
    List<Problem.Size> revealed =
        sizes.entrySet().stream()
            .map(size -> new Problem.Size(size.getKey(), size.getValue()))
            .toList();
    return agenda.describe(catalog, revealed, List.copyOf(manyGroups));
  }
}
