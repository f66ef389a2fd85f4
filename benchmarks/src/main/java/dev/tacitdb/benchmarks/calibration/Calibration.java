package dev.tacitdb.benchmarks.calibration;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.tacitdb.benchmarks.EngineTool;
import dev.tacitdb.benchmarks.Suite;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;

/** Measures every operator that the planner prices, and rewrites {@code costs.properties}. */
public final class Calibration implements Suite {
  static final String CONSTANTS =
      "planner/src/main/resources/dev/tacitdb/planner/optimize/cost/costs.properties";

  private static final String HEADER =
      """
      # Nanoseconds for each term of each formula in Work.java. The engine is built with them too.
      # Written by ./tacit bench calibrate.
      """;
  private static final MathContext DIGITS = new MathContext(3);

  @Override
  public String summary() {
    return "Fits the cost model's constants to this machine. Run it in the source tree's root";
  }

  @Override
  public Report run(Options options, Path folder)
      throws IOException, SQLException, CommandLineOptionException {
    if (!Files.exists(Path.of(CONSTANTS))) {
      throw new CommandLineOptionException("calibrate must run in the root of the source tree");
    }
    System.out.println("# Measuring the operators, which takes about a minute");
    var file = new StringBuilder(HEADER);
    var text = new StringBuilder("Formula            Samples  Median error  Worst error\n");
    byFormula(measure(Path.of(""), false))
        .forEach(
            (formula, samples) -> {
              Fit fit = Fit.of(samples);
              file.append(line(formula, fit));
              text.append(errors(formula, samples, fit));
            });
    Files.writeString(Path.of(CONSTANTS), file);
    return new Report(text + "Wrote " + CONSTANTS + ". The next build uses it.\n", List.of());
  }

  /** A brief run reaches every formula, and its times mean nothing. */
  static List<Sample> measure(Path root, boolean brief) throws IOException, SQLException {
    List<Sample> samples = new ArrayList<>();
    for (String line : EngineTool.run(root, "measure_costs", brief ? "brief" : "full")) {
      samples.add(Sample.parse(line));
    }
    samples.addAll(brief ? StatementSamples.measure(64, 1) : StatementSamples.measure(1 << 16, 15));
    return samples;
  }

  static Map<String, List<Sample>> byFormula(List<Sample> samples) {
    return samples.stream()
        .collect(groupingBy(sample -> sample.work().formula(), TreeMap::new, toList()));
  }

  static String line(String formula, Fit fit) {
    return fit.constants().stream()
        .map(constant -> new BigDecimal(constant, DIGITS).stripTrailingZeros().toPlainString())
        .collect(joining(", ", formula + " = ", "\n"));
  }

  private static String errors(String formula, List<Sample> samples, Fit fit) {
    int worst = fit.worstSample();
    return String.format(
        Locale.ROOT,
        "%-18s%8d%13.2fx%12.2fx  %s%n",
        formula,
        samples.size(),
        fit.medianError(),
        fit.errors().get(worst),
        samples.get(worst).call());
  }
}
