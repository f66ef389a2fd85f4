package dev.tacitdb.benchmarks;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Times several ways to one answer. They take turns, so that a machine whose speed drifts treats
 * them alike, and each one's figure is the least of its turns' medians.
 */
public final class Race {
  /** One way to ask. */
  public record Entrant(String name, String url, String sql) {}

  /** One that is this many times slower than the best takes no more turns. */
  private static final double HOPELESS = 20;

  private final Options options;
  private final double turns;
  private final List<RunResult> results = new ArrayList<>();

  public Race(Options options) throws CommandLineOptionException {
    this.options = options;
    turns = Parameters.positive(options, "turns", "3");
  }

  /** Milliseconds by name, in the entrants' order. */
  public Map<String, Double> run(List<Entrant> entrants, Answer answer) throws RunnerException {
    Map<String, Double> millis = new LinkedHashMap<>();
    for (int turn = 0; turn < turns; turn++) {
      double best = millis.values().stream().reduce(Double.POSITIVE_INFINITY, Math::min);
      for (Entrant entrant : entrants) {
        if (millis.getOrDefault(entrant.name(), 0.0) < HOPELESS * best) {
          millis.merge(entrant.name(), medianMillis(entrant, answer), Math::min);
        }
      }
    }
    return millis;
  }

  public static double geometricMean(DoubleStream values) {
    return Math.exp(values.map(Math::log).average().orElseThrow());
  }

  /** Of every turn so far. */
  public List<RunResult> results() {
    return results;
  }

  private double medianMillis(Entrant entrant, Answer answer) throws RunnerException {
    RunResult result =
        new Runner(
                new OptionsBuilder()
                    .parent(options)
                    .include(Pattern.quote(TimedQuery.class.getName()))
                    .param("url", entrant.url())
                    .param("sql", entrant.sql())
                    .param("answer", answer.toString())
                    .verbosity(options.verbosity().orElse(VerboseMode.SILENT))
                    .shouldFailOnError(true)
                    .build())
            .runSingle();
    results.add(result);
    double median = result.getPrimaryResult().getStatistics().getPercentile(50);
    return median * (double) result.getParams().getTimeUnit().toNanos(1) / 1e6;
  }
}
