package dev.tacitdb.jdbc.statement;

import dev.tacitdb.driver.session.Result;
import dev.tacitdb.jdbc.result.Origin;
import dev.tacitdb.jdbc.result.TacitResultSet;
import dev.tacitdb.planner.Command.ResultColumn;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one execution gave, in order, and which of it the application is at. */
final class Results {
  private final Runnable onCompletion;
  private final Deque<Item> items = new ArrayDeque<>();
  private final List<TacitResultSet> kept = new ArrayList<>();
  private final List<List<@Nullable Object>> keyRows = new ArrayList<>();
  private List<ResultColumn> keyColumns = List.of();
  private @Nullable TacitResultSet keys;
  private int openResultSets;
  private boolean discarding;

  /** The count is -1 for a result set. */
  private record Item(@Nullable TacitResultSet rows, long count) {}

  /** The action runs when the application closes the last open result set. */
  Results(Runnable onCompletion) {
    this.onCompletion = onCompletion;
  }

  void addCount(long count) {
    items.add(new Item(null, count));
  }

  void addRows(List<ResultColumn> columns, Stream<List<@Nullable Object>> rows, Origin origin) {
    items.add(new Item(open(columns, rows, origin), -1));
  }

  /**
   * Gives the number of rows. Those of a script's earlier write give way if their columns differ.
   */
  int addKeys(Result.Query returned) {
    if (!returned.columns().equals(keyColumns)) {
      keyColumns = returned.columns();
      keyRows.clear();
    }
    int before = keyRows.size();
    try (Stream<List<@Nullable Object>> rows = returned.rows()) {
      rows.forEach(keyRows::add);
    }
    return keyRows.size() - before;
  }

  @Nullable ResultSet resultSet() {
    return items.isEmpty() ? null : items.getFirst().rows();
  }

  long updateCount() {
    return items.isEmpty() ? -1 : items.getFirst().count();
  }

  ResultSet keys(Origin origin) {
    if (keys == null) {
      keys = open(keyColumns, keyRows.stream(), origin);
    }
    return keys;
  }

  /** Takes one of the arguments of {@link Statement#getMoreResults(int)}. */
  void advance(int treatment) {
    TacitResultSet passed = items.isEmpty() ? null : items.removeFirst().rows();
    if (treatment == Statement.CLOSE_ALL_RESULTS) {
      discardKept();
    }
    if (treatment != Statement.KEEP_CURRENT_RESULT) {
      discard(passed);
    } else if (passed != null) {
      kept.add(passed);
    }
  }

  void clear() {
    while (!items.isEmpty()) {
      discard(items.removeFirst().rows());
    }
    discardKept();
    discard(keys);
    keys = null;
    keyColumns = List.of();
    keyRows.clear();
  }

  private TacitResultSet open(
      List<ResultColumn> columns, Stream<List<@Nullable Object>> rows, Origin origin) {
    openResultSets++;
    return new TacitResultSet(
        columns,
        rows,
        origin,
        () -> {
          if (--openResultSets == 0 && !discarding) {
            onCompletion.run();
          }
        });
  }

  private void discardKept() {
    while (!kept.isEmpty()) {
      discard(kept.remove(kept.size() - 1));
    }
  }

  private void discard(@Nullable TacitResultSet rows) {
    if (rows != null) {
      discarding = true;
      rows.close();
      discarding = false;
    }
  }
}
