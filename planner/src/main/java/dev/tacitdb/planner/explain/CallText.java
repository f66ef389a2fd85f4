package dev.tacitdb.planner.explain;

import static dev.tacitdb.planner.explain.ExprText.lower;
import static java.util.stream.Collectors.joining;

import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.WindowCall;
import java.util.List;

/** Writes aggregates, window functions and sort keys, given the names of their input's columns. */
record CallText(List<String> input) {
  String of(List<Step.SortKey> keys) {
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

  String of(WindowCall call) {
    return call.function() == WindowCall.Function.COUNT_ROWS
        ? "count(*)"
        : lower(call.function()) + "(" + columns(call.arguments()) + ")";
  }

  String of(Step.Window window) {
    String over =
        clause("PARTITION BY ", columns(window.partition()))
            + clause(" ORDER BY ", of(window.order()));
    return window.calls().stream()
            .map(call -> of(call) + frame(call.frame()))
            .collect(joining(", "))
        + " over ("
        + over.strip()
        + ")";
  }

  String of(Step.Series series) {
    return "generate_series(%s)"
        .formatted(columns(List.of(series.start(), series.stop(), series.stride())));
  }

  private String frame(WindowCall.Frame frame) {
    if (frame.equals(WindowCall.Frame.USUAL)) {
      return "";
    }
    boolean whole = frame.exclusion() == WindowCall.Exclusion.NO_OTHERS;
    return " %s BETWEEN %s AND %s%s"
        .formatted(
            frame.unit(),
            bound(frame.start(), "PRECEDING"),
            bound(frame.end(), "FOLLOWING"),
            whole ? "" : " EXCLUDE " + frame.exclusion().name().replace('_', ' '));
  }

  /** The offset is a secret, and its column only computes and checks it. */
  private static String bound(WindowCall.Bound bound, String outwards) {
    return switch (bound.edge()) {
      case UNBOUNDED -> "UNBOUNDED " + outwards;
      case CURRENT -> "CURRENT ROW";
      case PRECEDING, FOLLOWING -> "? " + bound.edge();
    };
  }

  private String key(Step.SortKey key) {
    String nulls = key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
    return input.get(key.column())
        + (key.descending() ? " DESC" : "")
        + (key.nullsFirst() == key.descending() ? "" : nulls);
  }

  private String columns(List<Integer> columns) {
    return columns.stream().map(input::get).collect(joining(", "));
  }

  private static String clause(String words, String text) {
    return text.isEmpty() ? "" : words + text;
  }
}
