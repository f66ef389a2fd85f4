package dev.tacitdb.planner.finish;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.EnumerableDefaults;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.function.Functions;
import org.jspecify.annotations.Nullable;

/** WITH RECURSIVE: the rounds of one step. */
final class Recursion {
  private static final int NO_ROUND_LIMIT = -1;

  /** A path that grows with each round would fill the heap long before it had too many rows. */
  private static final long MAX_CHARACTERS = Runtime.getRuntime().maxMemory() / 8;

  private final boolean keepsRepeats;
  private final Set<List<@Nullable Object>> seen = new HashSet<>();
  private List<List<@Nullable Object>> lastRound = List.of();
  private List<List<@Nullable Object>> thisRound = new ArrayList<>();
  private final Map<Integer, List<List<@Nullable Object>>> keptForRound = new HashMap<>();
  private long characters;

  Recursion(boolean keepsRepeats) {
    this.keepsRepeats = keepsRepeats;
  }

  Enumerable<List<@Nullable Object>> workingTable() {
    return Lazily.each(() -> Linq4j.asEnumerable(lastRound));
  }

  Enumerable<List<@Nullable Object>> rows(
      Enumerable<List<@Nullable Object>> seed, Enumerable<List<@Nullable Object>> next) {
    return EnumerableDefaults.repeatUnion(
        Lazily.each(() -> start(seed)),
        Lazily.each(() -> round(next)),
        NO_ROUND_LIMIT,
        true,
        Functions.identityComparer(),
        null);
  }

  /** Keeps a step's rows from their first reading in each round. */
  Enumerable<List<@Nullable Object>> oncePerRound(
      int step, Enumerable<List<@Nullable Object>> rows) {
    return Lazily.each(
        () -> {
          List<List<@Nullable Object>> kept = keptForRound.get(step);
          if (kept == null) {
            kept = rows.toList();
            keptForRound.put(step, kept);
          }
          return Linq4j.asEnumerable(kept);
        });
  }

  private Enumerable<List<@Nullable Object>> start(Enumerable<List<@Nullable Object>> seed) {
    seen.clear();
    thisRound = new ArrayList<>();
    return seed.where(this::admit);
  }

  private Enumerable<List<@Nullable Object>> round(Enumerable<List<@Nullable Object>> next) {
    keptForRound.clear();
    lastRound = thisRound;
    thisRound = new ArrayList<>();
    return next.where(this::admit);
  }

  private boolean admit(List<@Nullable Object> row) {
    if (!keepsRepeats && !seen.add(Row.key(row))) {
      return false;
    }
    row.forEach(value -> characters += value instanceof String text ? text.length() : 0);
    if (characters > MAX_CHARACTERS) {
      throw new Refusal(
          SqlState.OUT_OF_MEMORY,
          "A recursion, which may never end, makes more text than the driver's heap can hold");
    }
    return thisRound.add(row);
  }
}
