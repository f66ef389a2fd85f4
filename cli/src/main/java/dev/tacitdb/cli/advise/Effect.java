package dev.tacitdb.cli.advise;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one item does by itself.
 *
 * @param gainNanos over the whole workload
 * @param gains by the entries that it speeds up by enough to trust the cost model on
 */
record Effect(Item item, double gainNanos, double bytes, Map<Integer, Double> gains) {
  private static final double LEAST_SHARE = 0.02;

  static Effect of(Item item, Prices prices) throws SQLException {
    List<Item> alone = List.of(item);
    Map<Integer, Double> gains = new HashMap<>();
    double doubtful = 0;
    for (int entry = 0; entry < prices.entries(); entry++) {
      double before = prices.nanos(entry, Set.of());
      double gain = before - prices.nanos(entry, alone);
      if (gain >= LEAST_SHARE * before) {
        gains.put(entry, gain);
      } else {
        doubtful += Math.max(0, gain);
      }
    }
    return new Effect(
        item,
        prices.nanos(Set.of()) - prices.nanos(alone) - doubtful,
        prices.bytes(alone) - prices.bytes(Set.of()),
        gains);
  }

  boolean isUseful() {
    return gainNanos > 0 || bytes < 0;
  }

  /** Its gain apart from those entries: mostly a loss, such as upkeep. */
  double otherNanos() {
    return gainNanos - gains.values().stream().mapToDouble(Double::doubleValue).sum();
  }
}
