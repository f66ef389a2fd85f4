package dev.tacitdb.benchmarks;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.MultisetStatistics;
import org.openjdk.jmh.util.Statistics;

/** Times tasks in turns, so that a machine whose speed drifts treats them alike. */
public final class Turns {
  /** The sizes that Tacit's first runs reveal may prompt new plans. */
  public static final int PLANNING_RUNS = 3;

  private static final TimeValue TURN_TIME = TimeValue.milliseconds(100);

  private final Options options;
  private final Mode mode;
  private final int count;
  private final List<RunResult> results = new ArrayList<>();

  /** In {@code SingleShotTime} a turn is one run. In {@code SampleTime} it is one or more. */
  public Turns(Options options, Mode mode, int defaultCount) throws CommandLineOptionException {
    this.options = options;
    this.mode = mode;
    count = (int) Math.ceil(Parameters.positive(options, "turns", Integer.toString(defaultCount)));
  }

  public int count() {
    return count;
  }

  /** Runs it so many times, and on until the time has passed. JMH's {@code -w} sets another. */
  public void warmUp(Task task, int runs, TimeValue time) throws SQLException {
    long nanos = options.getWarmupTime().orElse(time).convertTo(TimeUnit.NANOSECONDS);
    long start = System.nanoTime();
    for (int run = 0; run < runs || System.nanoTime() - start < nanos; run++) {
      task.before();
      task.run();
      task.after();
    }
  }

  /** The milliseconds of every timed run, by the task's name. */
  public Map<String, Statistics> time(String work, Map<String, ? extends Task> tasks)
      throws RunnerException {
    Map<String, MultisetStatistics> millis = new LinkedHashMap<>();
    for (int turn = 0; turn < count; turn++) {
      for (var task : tasks.entrySet()) {
        var all = millis.computeIfAbsent(task.getKey(), unused -> new MultisetStatistics());
        RunResult result = turn(work, task.getKey(), task.getValue());
        results.add(result);
        result
            .getPrimaryResult()
            .getStatistics()
            .getRawData()
            .forEachRemaining(sample -> all.addValue(sample.getKey(), sample.getValue()));
      }
    }
    return Collections.unmodifiableMap(millis);
  }

  /** Of every turn so far. */
  public List<RunResult> results() {
    return results;
  }

  private RunResult turn(String work, String contender, Task task) throws RunnerException {
    TimedTask.CURRENT.set(task);
    String benchmark = Pattern.quote(TimedTask.class.getName());
    return new Runner(
            new OptionsBuilder()
                .parent(options)
                .include(benchmark)
                .exclude("^(?!" + benchmark + ")")
                .param("work", work)
                .param("contender", contender)
                .mode(mode)
                .timeUnit(TimeUnit.MILLISECONDS)
                .forks(0)
                .threads(1)
                .syncIterations(false)
                .warmupIterations(0)
                .measurementIterations(1)
                .measurementTime(options.getMeasurementTime().orElse(TURN_TIME))
                .verbosity(options.verbosity().orElse(VerboseMode.SILENT))
                .shouldFailOnError(true)
                .build())
        .runSingle();
  }
}
