package dev.tacitdb.benchmarks.choices;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;

/** The times of one cell, in milliseconds. */
record Outcome(Cell cell, int rows, double unhinted, Map<String, Double> forced) {
  /** The unhinted plan's time over the best forced one's. */
  double gap() {
    return unhinted / Collections.min(forced.values());
  }

  String place() {
    return cell.variation() + ", table of " + rows;
  }

  String line() {
    return String.format(
        Locale.ROOT,
        "%-21s %-38s gap %5.2f  unhinted %.2f ms; %s",
        cell.decision().title,
        place(),
        gap(),
        unhinted,
        forced.entrySet().stream()
            .sorted(Map.Entry.comparingByValue())
            .map(hint -> String.format(Locale.ROOT, "%s %.2f", hint.getKey(), hint.getValue()))
            .collect(joining(", ")));
  }
}
