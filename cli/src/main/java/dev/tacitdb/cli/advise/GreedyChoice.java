package dev.tacitdb.cli.advise;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Takes items by their gain for each byte, while they fit and still gain. */
record GreedyChoice(Prices prices, List<Effect> effects, double mostBytes) {
  List<Item> choose() throws SQLException {
    List<Item> chosen = new ArrayList<>();
    for (Effect effect :
        effects.stream().sorted(Comparator.comparing(GreedyChoice::rank)).toList()) {
      if (chosen.stream().anyMatch(effect.item()::excludes)) {
        continue;
      }
      List<Item> more = new ArrayList<>(chosen);
      more.add(effect.item());
      boolean makesRoom = prices.bytes(chosen) > mostBytes && effect.bytes() < 0;
      boolean pays =
          effect.gainNanos() > 0
              && prices.bytes(more) <= mostBytes
              && prices.nanos(more) < prices.nanos(chosen);
      if (makesRoom || pays) {
        chosen = more;
      }
    }
    return chosen;
  }

  /** Those that take no space come first. */
  private static double rank(Effect effect) {
    return -effect.gainNanos() / Math.max(1, effect.bytes());
  }
}
