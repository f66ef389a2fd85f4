package dev.tacitdb.planner.shape;

import dev.tacitdb.planner.operators.WindowCall;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.List;

/**
 * A window function. Its operands are its arguments, and then the offsets and keys to which the
 * numbers here point.
 *
 * @param partition the position of the partition's first key. The rest follow it, to the end
 */
public record Over(
    String function, int arguments, WindowCall.Frame frame, List<Step.SortKey> order, int partition)
    implements Meaning {
  /** TRUE for the first row of its partition. */
  public static final String IS_FIRST = "is first";

  /** Whether an OFFSET and a LIMIT, its arguments, keep the row. Either may be NULL. */
  public static final String IS_KEPT = "is kept";

  public static final String IS_KEPT_WITH_TIES = "is kept with ties";

  /**
   * With the usual frame. The keys of the order follow the arguments, whatever columns they name.
   */
  public static Over of(String function, int arguments, List<Step.SortKey> directions) {
    List<Step.SortKey> order = new ArrayList<>();
    directions.forEach(
        key ->
            order.add(
                new Step.SortKey(arguments + order.size(), key.descending(), key.nullsFirst())));
    return new Over(function, arguments, WindowCall.Frame.USUAL, order, arguments + order.size());
  }
}
