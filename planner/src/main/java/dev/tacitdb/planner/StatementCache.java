package dev.tacitdb.planner;

import dev.tacitdb.planner.binding.Bound;
import dev.tacitdb.planner.optimize.Optimized;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.HashMap;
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

  /** A table this small is planned the same whatever its size. */
  private static final long SMALL_TABLE_SLOTS = 64;

  private final Map<String, List<Entry>> byKey = new LinkedHashMap<>(16, 0.75f, true);
  private final IdentityHashMap<Plan, Entry> byPlan = new IdentityHashMap<>();
  private long keyChars;

  /**
   * An approved plan.
   *
   * @param slots of each table that it reads, when it was planned
   */
  record Entry(Bound bound, Optimized optimized, Map<Integer, Long> slots) {
    static Entry of(Bound bound, Optimized optimized, Catalog catalog) {
      Map<Integer, Long> slots = new HashMap<>();
      for (Step step : bound.plan().steps()) {
        if (step instanceof Step.Scan scan) {
          slots.put(scan.table(), slotsOf(catalog, scan.table()));
        }
      }
      return new Entry(bound, optimized, slots);
    }

    /** Whether a table that it reads has doubled or halved. */
    boolean isOutgrown(Catalog catalog) {
      for (Map.Entry<Integer, Long> then : slots.entrySet()) {
        long now = slotsOf(catalog, then.getKey());
        if (now >= 2 * then.getValue() || then.getValue() >= 2 * now) {
          return true;
        }
      }
      return false;
    }

    private static long slotsOf(Catalog catalog, int table) {
      return Math.max(catalog.table(table).slots(), SMALL_TABLE_SLOTS);
    }
  }

  /** The newest of a shape's plans that suits. */
  @Nullable Entry find(String key, Predicate<Entry> suits) {
    return byKey.getOrDefault(key, List.of()).stream().filter(suits).findFirst().orElse(null);
  }

  @Nullable Entry find(Plan plan) {
    return byPlan.get(plan);
  }

  /** Adds a plan, in place of an old one if that is given. */
  void put(String key, @Nullable Entry old, Entry entry) {
    keyChars += byKey.containsKey(key) ? 0 : key.length();
    List<Entry> entries = byKey.computeIfAbsent(key, added -> new ArrayList<>());
    if (old != null || entries.size() == MAX_PLANS_PER_SHAPE) {
      Entry dropped = old != null ? old : entries.get(entries.size() - 1);
      entries.remove(dropped);
      byPlan.remove(dropped.optimized().plan());
    }
    entries.add(0, entry);
    byPlan.put(entry.optimized().plan(), entry);
    while (byKey.size() > MAX_SHAPES || (keyChars > MAX_KEY_CHARS && byKey.size() > 1)) {
      evict(byKey.keySet().iterator().next());
    }
  }

  void clear() {
    List.copyOf(byKey.keySet()).forEach(this::evict);
  }

  private void evict(String key) {
    keyChars -= key.length();
    Objects.requireNonNull(byKey.remove(key))
        .forEach(entry -> byPlan.remove(entry.optimized().plan()));
  }
}
