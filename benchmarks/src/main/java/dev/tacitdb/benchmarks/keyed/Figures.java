package dev.tacitdb.benchmarks.keyed;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;

/** The figures of every table size and budget, side by side. */
final class Figures {
  private static final String LINE = "%-26s %10s %9s %12s %12s %12s  %s%n";

  private final StringBuilder text =
      new StringBuilder(LINE.formatted("", "rows", "memory", "value", "median", "99%", "unit"));
  private final List<RunResult> results = new ArrayList<>();

  void addBuild(int rows, String memory, Duration time, long keptBytes, long peakBytes) {
    add("index build", rows, memory, time.toMillis() / 1e3, "s");
    add("resident set growth", rows, memory, (double) (keptBytes >> 20), "MiB");
    add("  at the build's peak", rows, memory, (double) (peakBytes >> 20), "MiB");
  }

  void addRuns(int rows, String memory, Collection<RunResult> runs) {
    results.addAll(runs);
    for (RunResult run : runs) {
      Result<?> result = run.getPrimaryResult();
      boolean sampled = run.getParams().getMode() == Mode.SampleTime;
      text.append(
          LINE.formatted(
              run.getParams().getBenchmark().substring(getClass().getPackageName().length() + 1),
              rows,
              memory,
              number(result.getScore()),
              sampled ? number(result.getStatistics().getPercentile(50)) : "",
              sampled ? number(result.getStatistics().getPercentile(99)) : "",
              result.getScoreUnit()));
    }
  }

  List<RunResult> results() {
    return results;
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private void add(String name, int rows, String memory, double value, String unit) {
    text.append(LINE.formatted(name, rows, memory, number(value), "", "", unit));
  }

  private static String number(double value) {
    return String.format(Locale.ROOT, "%.1f", value);
  }
}
