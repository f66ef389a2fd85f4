package dev.tacitdb.planner.finish;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.jspecify.annotations.Nullable;

/** GROUP BY. The groups come in the order of their keys, as the engine's do. */
final class Grouping {
  private Grouping() {}

  static Enumerable<List<@Nullable Object>> rows(
      Step.Aggregate step, Enumerable<List<@Nullable Object>> input) {
    return Lazily.each(
        () -> {
          List<List<List<@Nullable Object>>> groups =
              step.keys().isEmpty() ? List.of(input.toList()) : groups(input, step.keys());
          return Linq4j.asEnumerable(groups.stream().map(group -> row(step, group)).toList());
        });
  }

  static List<List<List<@Nullable Object>>> groups(
      Enumerable<List<@Nullable Object>> input, List<Integer> keys) {
    return input
        .groupBy(row -> Row.key(Row.select(row, keys)))
        .select(Enumerable::toList)
        .orderBy(group -> group.get(0), Row.ascending(keys))
        .toList();
  }

  private static List<@Nullable Object> row(
      Step.Aggregate step, List<List<@Nullable Object>> group) {
    List<@Nullable Object> row = new ArrayList<>();
    step.keys().forEach(key -> row.add(group.get(0).get(key)));
    step.calls().forEach(call -> row.add(value(call, group)));
    return row;
  }

  private static @Nullable Object value(
      Step.AggregateCall call, List<List<@Nullable Object>> group) {
    List<Integer> arguments =
        call.second() == Step.AggregateCall.NONE
            ? List.of(call.column())
            : List.of(call.column(), call.second());
    List<List<@Nullable Object>> rows = new ArrayList<>(group);
    if (call.distinct()) {
      Set<List<@Nullable Object>> seen = new HashSet<>();
      rows.removeIf(row -> !seen.add(Row.key(Row.select(row, arguments))));
      rows.sort(Row.ascending(arguments));
    }
    rows.sort(Row.order(call.order()));
    if (call.function() == Step.AggregateFunction.STRING_AGG) {
      return joined(rows, arguments, call.type());
    }
    var fold = new Fold(call.function(), arguments, call.type());
    Object state = null;
    for (List<@Nullable Object> row : rows) {
      state = fold.merge(state, fold.of(row));
    }
    return fold.result(state);
  }

  /** string_agg, of a text and perhaps a delimiter. It stops once the result is too long. */
  static @Nullable Object joined(
      Iterable<List<@Nullable Object>> rows, List<Integer> arguments, SqlType type) {
    StringBuilder text = null;
    for (List<@Nullable Object> row : rows) {
      if (row.get(arguments.get(0)) instanceof String value) {
        if (text == null) {
          text = new StringBuilder();
        } else if (arguments.size() > 1 && row.get(arguments.get(1)) instanceof String delimiter) {
          text.append(delimiter);
        }
        if (text.append(value).length() > Limits.TEXT_BYTES) {
          break;
        }
      }
    }
    return text == null ? null : Conversion.to(type, text.toString());
  }
}
