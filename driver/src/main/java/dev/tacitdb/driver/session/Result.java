package dev.tacitdb.driver.session;

import dev.tacitdb.planner.Command.ResultColumn;
import dev.tacitdb.protocol.plane.RowBatch;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a statement gave. */
public sealed interface Result {
  Result NOTHING = new Count(0);

  record Query(List<ResultColumn> columns, List<RowBatch> batches) implements Result {
    public Stream<List<@Nullable Object>> rows() {
      return batches.stream().flatMap(RowBatch::rows);
    }
  }

  record Count(long rows) implements Result {}
}
