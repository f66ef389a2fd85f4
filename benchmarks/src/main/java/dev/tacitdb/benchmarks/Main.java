package dev.tacitdb.benchmarks;

import dev.tacitdb.benchmarks.advice.AdviceSuite;
import dev.tacitdb.benchmarks.bigdata.BigDataSuite;
import dev.tacitdb.benchmarks.calibration.Calibration;
import dev.tacitdb.benchmarks.choices.ChoicesSuite;
import dev.tacitdb.benchmarks.cluster.ClusterSuite;
import dev.tacitdb.benchmarks.dictionaries.DictionariesSuite;
import dev.tacitdb.benchmarks.kernels.KernelsSuite;
import dev.tacitdb.benchmarks.keyed.KeyedSuite;
import dev.tacitdb.benchmarks.mixed.MixedSensitivity;
import dev.tacitdb.benchmarks.modes.ModesSuite;
import dev.tacitdb.benchmarks.tpch.TpchSuite;
import dev.tacitdb.benchmarks.workloads.WorkloadsSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;

/** {@code tacit bench [SUITE] [JMH OPTIONS]}. */
public final class Main {
  private static final Map<String, Suite> SUITES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("advice", new AdviceSuite()),
              Map.entry("dictionaries", new DictionariesSuite()),
              Map.entry("bigdata", new BigDataSuite()),
              Map.entry("calibrate", new Calibration()),
              Map.entry("choices", new ChoicesSuite()),
              Map.entry("cluster", new ClusterSuite()),
              Map.entry("kernels", new KernelsSuite()),
              Map.entry("keyed", new KeyedSuite()),
              Map.entry("mixed", new MixedSensitivity()),
              Map.entry("modes", new ModesSuite()),
              Map.entry("tpch", new TpchSuite()),
              Map.entry("workloads", new WorkloadsSuite())));

  private static final List<String> HEADLINE_SUITES = List.of("tpch", "bigdata", "keyed");
  private static final String DEFAULT_OUTPUT = "target/bench";

  private Main() {}

  public static void main(String[] arguments) throws IOException, SQLException, RunnerException {
    System.setProperty("java.awt.headless", "true");
    boolean named = arguments.length > 0 && SUITES.containsKey(arguments[0]);
    String[] jmhArguments = Arrays.copyOfRange(arguments, named ? 1 : 0, arguments.length);
    try {
      var options = new CommandLineOptions(jmhArguments);
      if (options.shouldHelp()) {
        printHelp(options);
      } else if (options.shouldList() || options.shouldListWithParams()) {
        org.openjdk.jmh.Main.main(jmhArguments);
      } else {
        run(named ? List.of(arguments[0]) : defaultSuites(options), options);
      }
    } catch (CommandLineOptionException e) {
      refuse(String.valueOf(e.getMessage()));
    } catch (NoBenchmarksException e) {
      refuse("no suite or benchmark has that name");
    }
  }

  private static List<String> defaultSuites(Options options) throws NoBenchmarksException {
    if (!options.getIncludes().isEmpty()) {
      throw new NoBenchmarksException();
    }
    return options.getParameter("url").hasValue() ? List.of("keyed") : HEADLINE_SUITES;
  }

  private static void refuse(String reason) {
    System.err.println("tacit: " + reason + ". See ./tacit bench -h");
    System.exit(2);
  }

  private static void printHelp(CommandLineOptions options) throws IOException {
    System.out.println("Usage: ./tacit bench [SUITE] [JMH OPTIONS]");
    SUITES.forEach((name, suite) -> System.out.printf("  %-10s %s%n", name, suite.summary()));
    System.out.printf(
        "The default is %s. Tables and charts go to %s, or to -p out=FOLDER.%n",
        String.join(", ", HEADLINE_SUITES), DEFAULT_OUTPUT);
    System.out.printf(
        "docs/reference/benchmarks.md has the parameters. JMH's own help follows.%n%n");
    options.showHelp();
  }

  private static void run(List<String> names, Options options)
      throws IOException, SQLException, RunnerException, CommandLineOptionException {
    if (options.getParameter("url").hasValue() && !names.equals(List.of("keyed"))) {
      throw new CommandLineOptionException("only keyed takes a url");
    }
    Path output =
        Path.of(String.join(",", options.getParameter("out").orElse(List.of(DEFAULT_OUTPUT))));
    Path folder = Files.createTempDirectory("tacit-bench");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(folder)));
    List<RunResult> results = new ArrayList<>();
    for (String name : names) {
      Suite suite = Objects.requireNonNull(SUITES.get(name));
      Suite.Report report = suite.run(options, Files.createDirectory(folder.resolve(name)));
      System.out.print(System.lineSeparator() + report.text());
      report.write(output, name);
      results.addAll(report.results());
    }
    save(options, results);
  }

  /** Each run has written only its own results to the file that {@code -rff} names. */
  private static void save(Options options, List<RunResult> results) {
    if (options.getResult().hasValue()) {
      ResultFormatType format = options.getResultFormat().orElse(ResultFormatType.CSV);
      ResultFormatFactory.getInstance(format, options.getResult().get()).writeOut(results);
    }
  }

  /** After Ctrl-C a server or a fork may still be running. */
  private static void cleanUp(Path folder) {
    for (ProcessHandle child : ProcessHandle.current().descendants().toList()) {
      child.destroyForcibly();
      child.onExit().join();
    }
    Folders.remove(folder);
  }
}
