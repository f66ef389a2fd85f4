package dev.tacitdb.driver.session;

import dev.tacitdb.planner.Command.ResultColumn;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a statement gave. */
public sealed interface Result {
  Result NOTHING = new Count(0);

  /** The rows are decoded as they are read, and can be read once. Their stream must be closed. */
  record Query(List<ResultColumn> columns, Stream<List<@Nullable Object>> rows) implements Result {
    @Override
    public long count() {
      try (rows) {
        return rows.count();
      }
    }
  }

  /**
   * The rows that were written.
   *
   * @param each the same for each entry of a batch, if only the engine could tell
   */
  record Count(long rows, List<Integer> each) implements Result {
    public Count(long rows) {
      this(rows, List.of());
    }

    @Override
    public long count() {
      return rows;
    }
  }

  /** The rows that were given or written. This uses up a query's. */
  long count();
}
