package dev.tacitdb.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;

/** Benchmarks that answer one question together, with the servers and data that they need. */
public interface Suite {
  /** The figures as people read them, and as JMH saves them. With a chart, the text is Markdown. */
  record Report(String text, List<RunResult> results, @Nullable Grid chart) {
    public Report(String text, List<RunResult> results) {
      this(text, results, null);
    }

    /** Writes NAME.md and NAME.png, if it has a chart. */
    void write(Path folder, String name) throws IOException {
      if (chart != null) {
        Path page = Files.createDirectories(folder).resolve(name + ".md");
        Files.writeString(page, text + "![Chart](" + name + ".png)\n");
        chart.draw(folder.resolve(name + ".png"));
        System.out.println("Wrote " + page + " and its chart");
      }
    }
  }

  /** For the help. */
  String summary();

  /** The folder is empty, and is removed afterwards. */
  Report run(Options options, Path folder)
      throws IOException, SQLException, RunnerException, CommandLineOptionException;
}
