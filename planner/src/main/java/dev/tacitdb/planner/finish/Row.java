package dev.tacitdb.planner.finish;

import dev.tacitdb.planner.evaluate.Ordering;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Operations on rows, which are lists of values. */
public final class Row {
  private Row() {}

  public static List<@Nullable Object> concat(List<@Nullable Object> a, List<@Nullable Object> b) {
    List<@Nullable Object> both = new ArrayList<>(a.size() + b.size());
    both.addAll(a);
    both.addAll(b);
    return both;
  }

  static List<@Nullable Object> select(List<@Nullable Object> row, List<Integer> columns) {
    List<@Nullable Object> selected = new ArrayList<>(columns.size());
    columns.forEach(column -> selected.add(row.get(column)));
    return selected;
  }

  /** Equal for rows that are not distinct. */
  static List<@Nullable Object> key(List<@Nullable Object> row) {
    List<@Nullable Object> key = new ArrayList<>(row);
    key.replaceAll(Ordering::key);
    return key;
  }

  static Comparator<List<@Nullable Object>> order(List<Step.SortKey> keys) {
    return (a, b) -> {
      for (Step.SortKey key : keys) {
        int order = compare(key, a.get(key.column()), b.get(key.column()));
        if (order != 0) {
          return order;
        }
      }
      return 0;
    };
  }

  static Comparator<List<@Nullable Object>> ascending(List<Integer> columns) {
    return order(columns.stream().map(column -> new Step.SortKey(column, false, false)).toList());
  }

  static int compare(Step.SortKey key, @Nullable Object a, @Nullable Object b) {
    if (a == null || b == null) {
      return Boolean.compare(a == null, b == null) * (key.nullsFirst() ? -1 : 1);
    }
    return key.descending() ? Ordering.compare(b, a) : Ordering.compare(a, b);
  }
}
