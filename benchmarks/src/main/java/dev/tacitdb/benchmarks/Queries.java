package dev.tacitdb.benchmarks;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.TimeValue;

/** Times a set of queries. Every answer, of any contender in any round, must equal the first. */
public final class Queries {

  private final Map<String, String> texts;
  private final TimeValue warmUp;
  private final Turns turns;
  private final Grid millis;
  private final Map<String, Rows> answers = new HashMap<>();

  /** The texts are by name, of which {@code -p only} may choose some. The warm-up is of each. */
  public Queries(Options options, String title, Map<String, String> texts, TimeValue warmUp)
      throws CommandLineOptionException {
    this.texts = new LinkedHashMap<>(texts);
    this.texts.keySet().retainAll(Parameters.only(options, texts.keySet()));
    this.warmUp = warmUp;
    turns = new Turns(options, Mode.SampleTime, 3);
    millis = new Grid(title + ": median ms");
  }

  public void time(List<Contender> contenders) throws SQLException, RunnerException {
    for (var query : texts.entrySet()) {
      String name = query.getKey();
      Map<String, Run> runs = new LinkedHashMap<>();
      for (Contender contender : contenders) {
        var run = new Run(name, contender, query.getValue());
        turns.warmUp(run, contender.isTacit() ? Turns.PLANNING_RUNS : 1, warmUp);
        runs.put(contender.name(), run);
      }
      int rows = Objects.requireNonNull(answers.get(name)).count();
      var progress = new StringBuilder("# " + name + ", " + rows + " rows");
      turns
          .time(name, runs)
          .forEach(
              (contender, times) -> {
                double median = times.getPercentile(50);
                millis.put(name, contender, median);
                progress.append("; " + contender + " " + Grid.number(median) + " ms");
              });
      System.out.println(progress);
      for (Run run : runs.values()) {
        run.statement.close();
      }
    }
  }

  /** The other tables follow that of the times. */
  public Suite.Report report(String otherTables) {
    return new Suite.Report(millis.withSummary() + otherTables, turns.results(), millis);
  }

  private final class Run implements Task {
    private final String query;
    private final Contender contender;
    private final PreparedStatement statement;
    private @Nullable Rows rows;

    Run(String query, Contender contender, String sql) throws SQLException {
      this.query = query;
      this.contender = contender;
      statement = contender.connection().prepareStatement(sql);
    }

    @Override
    public void run() throws SQLException {
      try (ResultSet result = statement.executeQuery()) {
        rows = new Rows(result);
      }
    }

    @Override
    public void after() {
      Rows answer = Objects.requireNonNull(rows);
      Optional<String> difference =
          answer.differenceFrom(answers.computeIfAbsent(query, unused -> answer));
      if (difference.isPresent()) {
        throw new IllegalStateException(
            "%s's answer to %s differs from Tacit's first: %s"
                .formatted(contender.name(), query, difference.get()));
      }
    }
  }
}
