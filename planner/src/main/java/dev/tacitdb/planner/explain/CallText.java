package dev.tacitdb.planner.explain;

import static dev.tacitdb.planner.explain.ExprText.lower;
import static java.util.stream.Collectors.joining;

import dev.tacitdb.protocol.plan.Step;
import java.util.List;

/** Writes calls and sort keys, given the names of their input's columns. */
public record CallText(List<String> input) {
  public String of(List<Step.SortKey> keys) {
    return keys.stream().map(this::key).collect(joining(", "));
  }

  String of(Step.AggregateCall call) {
    if (call.function() == Step.AggregateFunction.COUNT_ROWS) {
      return "count(*)";
    }
    List<Integer> read = call.columns();
    return "%s(%s%s%s)"
        .formatted(
            lower(call.function()),
            call.distinct() ? "DISTINCT " : "",
            columns(read.subList(0, read.size() - call.order().size())),
            clause(" ORDER BY ", of(call.order())));
  }

  public String of(Enum<?> function, List<Integer> arguments) {
    return lower(function) + "(" + columns(arguments) + ")";
  }

  private String key(Step.SortKey key) {
    String nulls = key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
    return input.get(key.column())
        + (key.descending() ? " DESC" : "")
        + (key.nullsFirst() == key.descending() ? "" : nulls);
  }

  public String columns(List<Integer> columns) {
    return columns.stream().map(input::get).collect(joining(", "));
  }

  public static String clause(String words, String text) {
    return text.isEmpty() ? "" : words + text;
  }
}
