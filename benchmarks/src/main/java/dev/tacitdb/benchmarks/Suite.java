package dev.tacitdb.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;

/** Benchmarks that answer one question together, with the servers and data that they need. */
public interface Suite {
  /** The figures as people read them, and as JMH saves them. */
  record Report(String text, List<RunResult> results) {}

  /** For the help. */
  String summary();

  /** The folder is empty, and is removed afterwards. */
  Report run(Options options, Path folder)
      throws IOException, SQLException, RunnerException, CommandLineOptionException;
}
