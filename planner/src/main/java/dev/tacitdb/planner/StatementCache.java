package dev.tacitdb.planner;

import dev.tacitdb.planner.optimize.Optimized;
import dev.tacitdb.protocol.plan.Plan;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The plans of the shapes that ran last. It holds no constants and no results. */
final class StatementCache {
  /** With this many, the plans of a typical workload also stay in the engine's slots. */
  static final int MAX_SHAPES = 256;

  /** A shape has a plan for each combination of its secrets' types. */
  private static final int MAX_PLANS_PER_SHAPE = 8;

  /** Bounds the memory that huge statements take, since a plan grows with its key. */
  private static final int MAX_KEY_CHARS = 4 << 20;

  private final Map<String, List<Prepared>> byKey = new LinkedHashMap<>(16, 0.75f, true);
  private final IdentityHashMap<Plan, Optimized> byPlan = new IdentityHashMap<>();
  private long keyChars;

  /** The newest of a shape's plans that suits. */
  @Nullable Prepared find(String key, Predicate<Prepared> suits) {
    for (Prepared entry : byKey.getOrDefault(key, List.of())) {
      if (suits.test(entry)) {
        return entry;
      }
    }
    return null;
  }

  @Nullable Optimized find(Plan plan) {
    return byPlan.get(plan);
  }

  /** Adds a plan, in place of an old one if that is given. */
  void put(String key, @Nullable Prepared old, Prepared entry) {
    keyChars += byKey.containsKey(key) ? 0 : key.length();
    List<Prepared> entries = byKey.computeIfAbsent(key, added -> new ArrayList<>());
    if (old != null || entries.size() == MAX_PLANS_PER_SHAPE) {
      Prepared dropped = old != null ? old : entries.get(entries.size() - 1);
      entries.remove(dropped);
      forget(dropped);
    }
    entries.add(0, entry);
    entry.parts().forEach(part -> byPlan.put(part.plan(), part));
    while (byKey.size() > MAX_SHAPES || (keyChars > MAX_KEY_CHARS && byKey.size() > 1)) {
      evict(byKey.keySet().iterator().next());
    }
  }

  void clear() {
    List.copyOf(byKey.keySet()).forEach(this::evict);
  }

  private void evict(String key) {
    keyChars -= key.length();
    Objects.requireNonNull(byKey.remove(key)).forEach(this::forget);
  }

  private void forget(Prepared entry) {
    entry.parts().forEach(part -> byPlan.remove(part.plan()));
  }
}
