package dev.tacitdb.benchmarks;

import dev.tacitdb.benchmarks.calibration.Calibration;
import dev.tacitdb.benchmarks.choices.ChoicesSuite;
import dev.tacitdb.benchmarks.keyed.KeyedSuite;
import dev.tacitdb.benchmarks.mixed.MixedSensitivity;
import dev.tacitdb.benchmarks.modes.ModesSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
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
          Map.of(
              "calibrate",
              new Calibration(),
              "keyed",
              new KeyedSuite(),
              "choices",
              new ChoicesSuite(),
              "mixed",
              new MixedSensitivity(),
              "modes",
              new ModesSuite()));

  private static final String DEFAULT_SUITE = "keyed";

  private Main() {}

  public static void main(String[] arguments) throws IOException, SQLException, RunnerException {
    boolean named = arguments.length > 0 && SUITES.containsKey(arguments[0]);
    String[] jmhArguments = Arrays.copyOfRange(arguments, named ? 1 : 0, arguments.length);
    try {
      var options = new CommandLineOptions(jmhArguments);
      if (options.shouldHelp()) {
        printHelp(options);
      } else if (options.shouldList() || options.shouldListWithParams()) {
        org.openjdk.jmh.Main.main(jmhArguments);
      } else {
        run(Objects.requireNonNull(SUITES.get(named ? arguments[0] : DEFAULT_SUITE)), options);
      }
    } catch (CommandLineOptionException e) {
      refuse(String.valueOf(e.getMessage()));
    } catch (NoBenchmarksException e) {
      refuse("no suite or benchmark has that name");
    }
  }

  private static void refuse(String reason) {
    System.err.println("tacit: " + reason + ". See ./tacit bench -h");
    System.exit(2);
  }

  private static void printHelp(CommandLineOptions options) throws IOException {
    System.out.println("Usage: ./tacit bench [SUITE] [JMH OPTIONS]");
    SUITES.forEach((name, suite) -> System.out.printf("  %-10s %s%n", name, suite.summary()));
    System.out.printf("The default is %s. JMH's own help follows.%n%n", DEFAULT_SUITE);
    options.showHelp();
  }

  private static void run(Suite suite, Options options)
      throws IOException, SQLException, RunnerException, CommandLineOptionException {
    Path folder = Files.createTempDirectory("tacit-bench");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(folder)));
    Suite.Report report = suite.run(options, folder);
    System.out.print(System.lineSeparator() + report.text());
    save(options, report.results());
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
    for (ProcessHandle child : ProcessHandle.current().children().toList()) {
      child.destroyForcibly();
      child.onExit().join();
    }
    Folders.remove(folder);
  }
}
