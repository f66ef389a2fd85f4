package dev.tacitdb.cli.advise;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Optimisation;
import org.ojalgo.optimisation.Variable;

/**
 * Chooses as Monomi's designer does. Each entry of the workload runs under one of several sets of
 * items, each priced whole, and an item takes its space once however many of those sets have it.
 *
 * @param seed a known choice, which is among those that it weighs
 */
record IntegerProgram(Prices prices, List<Effect> effects, List<Item> seed) {
  /** Of an entry's best items, so many are tried in every combination. */
  private static final int COMBINED_ITEMS = 4;

  /** The objective is in millionths of the present time. */
  private static final double SCALE = 1e6;

  /** An item must gain this much, and as much again for each rank of its leakage. */
  private static final double RELUCTANCE = 0.5;

  private static final long SOLVER_MILLIS = 30_000;

  static {
    System.setProperty("shut.up.ojAlgo", "true");
  }

  /** Empty if no choice adds as little as that, going by each item's own bytes. */
  Optional<List<Item>> solve(double roomBytes) throws SQLException {
    var model = new ExpressionsBasedModel();
    model.options.time_abort = SOLVER_MILLIS;
    double unit = prices.nanos(Set.of()) / SCALE;
    double byteUnit = Math.max(1, prices.bytes(Set.of()));
    Expression space = model.addExpression().upper(roomBytes / byteUnit);
    Map<Item, Variable> taken = new LinkedHashMap<>();
    for (Effect effect : effects) {
      Item item = effect.item();
      Variable own =
          model
              .addVariable()
              .binary()
              .weight(effect.otherNanos() / unit - RELUCTANCE * (1 + item.leakRank()));
      space.set(own, effect.bytes() / byteUnit);
      taken.forEach(
          (other, variable) -> {
            if (item.excludes(other)) {
              model.addExpression().upper(1).set(own, 1).set(variable, 1);
            }
          });
      taken.put(item, own);
    }
    for (int entry = 0; entry < prices.entries(); entry++) {
      addEntry(model, entry, taken, unit);
    }
    Optimisation.Result result = model.maximise();
    if (!result.getState().isFeasible()) {
      return Optional.empty();
    }
    List<Item> items = List.copyOf(taken.keySet());
    return Optional.of(
        items.stream().filter(i -> result.doubleValue(items.indexOf(i)) > 0.5).toList());
  }

  /**
   * Once the items are settled the best set takes all the weight, so these need not be integers.
   */
  private void addEntry(
      ExpressionsBasedModel model, int entry, Map<Item, Variable> taken, double unit)
      throws SQLException {
    Expression one = model.addExpression().upper(1);
    Map<Item, Expression> uses = new LinkedHashMap<>();
    for (Set<Item> set : setsFor(entry)) {
      double gain = prices.nanos(entry, Set.of()) - prices.nanos(entry, set);
      Variable runs = model.addVariable().lower(0).upper(1).weight(gain / unit);
      one.set(runs, 1);
      for (Item item : set) {
        uses.computeIfAbsent(
                item,
                first ->
                    model.addExpression().upper(0).set(Objects.requireNonNull(taken.get(item)), -1))
            .set(runs, 1);
      }
    }
  }

  private Set<Set<Item>> setsFor(int entry) {
    List<Item> helpful =
        effects.stream()
            .filter(effect -> effect.gains().containsKey(entry))
            .sorted(Comparator.comparing(effect -> -effect.gains().getOrDefault(entry, 0.0)))
            .map(Effect::item)
            .toList();
    Set<Set<Item>> sets = new LinkedHashSet<>(List.of(Set.of()));
    for (Item item : helpful.subList(0, Math.min(COMBINED_ITEMS, helpful.size()))) {
      List.copyOf(sets).forEach(set -> sets.add(plus(set, item)));
    }
    Set<Item> best = Set.of();
    for (Item item : helpful) {
      best = plus(best, item);
      sets.addAll(List.of(Set.of(item), best));
    }
    sets.add(Set.copyOf(seed.stream().filter(helpful::contains).toList()));
    sets.remove(Set.<Item>of());
    return sets;
  }

  /** The same set, if it excludes the item. */
  private static Set<Item> plus(Set<Item> set, Item item) {
    List<Item> more = new ArrayList<>(set);
    more.add(item);
    return set.stream().anyMatch(item::excludes) ? set : Set.copyOf(more);
  }
}
