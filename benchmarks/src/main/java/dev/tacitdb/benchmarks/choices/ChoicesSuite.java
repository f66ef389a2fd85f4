package dev.tacitdb.benchmarks.choices;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.tacitdb.benchmarks.LocalServer;
import dev.tacitdb.benchmarks.Parameters;
import dev.tacitdb.benchmarks.Race;
import dev.tacitdb.benchmarks.Suite;
import dev.tacitdb.benchmarks.choices.Cell.Decision;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;

/** Races each query of a grid of sizes and selectivities against all its hinted forms. */
public final class ChoicesSuite implements Suite {
  private static final String UNHINTED = "unhinted";

  @Override
  public String summary() {
    return "The planner's choice beside each forced one. Takes -p rows, -p turns and -p only=TEXT";
  }

  @Override
  public Report run(Options options, Path folder)
      throws IOException, SQLException, RunnerException, CommandLineOptionException {
    var race = new Race(options);
    List<Outcome> outcomes = new ArrayList<>();
    for (int rows : Parameters.rows(options, "1000", "32000", "1000000")) {
      var tables = new Tables(rows);
      List<Cell> cells = cells(tables, options);
      Path home = Files.createTempDirectory(folder, "rows");
      try (var server = new LocalServer(home, LocalServer.residentBudget(rows));
          Connection connection = server.connect()) {
        tables.load(connection);
        for (Cell cell : cells) {
          Outcome outcome = measure(race, server.url(), cell, rows);
          System.out.println(outcome.line());
          outcomes.add(outcome);
        }
      }
    }
    return new Report(summarize(outcomes), race.results());
  }

  /** Those whose decision and variation hold one of the texts of {@code -p only}. */
  private static List<Cell> cells(Tables tables, Options options) throws NoBenchmarksException {
    List<String> texts = List.copyOf(options.getParameter("only").orElse(List.of("")));
    List<Cell> cells =
        Stream.concat(new ScanCells(tables).all(), new JoinCells(tables).all())
            .filter(
                cell ->
                    texts.stream()
                        .anyMatch((cell.decision().title + " " + cell.variation())::contains))
            .toList();
    if (cells.isEmpty()) {
      throw new NoBenchmarksException();
    }
    return cells;
  }

  private static Outcome measure(Race race, String url, Cell cell, int rows)
      throws RunnerException {
    List<Race.Entrant> entrants = new ArrayList<>();
    entrants.add(new Race.Entrant(UNHINTED, url, cell.sql()));
    for (String hint : cell.hints()) {
      entrants.add(new Race.Entrant(hint, url, "/*+ " + hint + " */ " + cell.sql()));
    }
    Map<String, Double> forced = new LinkedHashMap<>(race.run(entrants, cell.answer()));
    double unhinted = Objects.requireNonNull(forced.remove(UNHINTED));
    return new Outcome(cell, rows, unhinted, forced);
  }

  private static String summarize(List<Outcome> outcomes) {
    String line = "%-21s %-7s %5s %9s %10s  %s%n";
    var text =
        new StringBuilder(
            line.formatted("Decision", "Sizes", "Cells", "Mean gap", "Worst gap", "At"));
    Map<Decision, List<Outcome>> byDecision =
        outcomes.stream().collect(groupingBy(o -> o.cell().decision(), TreeMap::new, toList()));
    byDecision.forEach(
        (decision, group) -> {
          Outcome worst = Collections.max(group, comparingDouble(Outcome::gap));
          text.append(
              line.formatted(
                  decision.title,
                  decision.informed ? "known" : "hidden",
                  group.size(),
                  ratio(Race.geometricMean(group.stream().mapToDouble(Outcome::gap))),
                  ratio(worst.gap()),
                  worst.place()));
        });
    return text.toString();
  }

  private static String ratio(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }
}
