package dev.tacitdb.planner.explain;

import org.jspecify.annotations.Nullable;

/** Times in milliseconds, or null where the options leave them out. */
record Figures(ExplainOptions options) {
  @Nullable Double cost(double nanos) {
    return options.costs() ? millis(nanos) : null;
  }

  @Nullable Double time(long nanos) {
    return options.timing() ? millis((double) nanos) : null;
  }

  private static double millis(double nanos) {
    return Math.rint(nanos / 1e3) / 1e3;
  }
}
