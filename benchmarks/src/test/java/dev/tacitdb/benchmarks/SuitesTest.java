package dev.tacitdb.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.benchmarks.choices.ChoicesSuite;
import dev.tacitdb.benchmarks.keyed.KeyedSuite;
import dev.tacitdb.benchmarks.mixed.MixedSensitivity;
import dev.tacitdb.benchmarks.modes.ModesSuite;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openjdk.jmh.runner.options.CommandLineOptions;

/** Each suite runs briefly on small tables. It throws at a wrong answer. */
class SuitesTest {
  @TempDir Path folder;

  @Test
  void keyedStatements() throws Exception {
    Suite.Report report = run(new KeyedSuite(), "-p rows=20000 -r 50ms -e 64");

    assertThat(report.results()).hasSize(9).allMatch(run -> run.getPrimaryResult().getScore() > 0);
    assertThat(report.text()).contains("index build", "KeyedLatency.range50");
  }

  @Test
  void everyHintOfTheGridIsObeyed() throws Exception {
    Suite.Report report = run(new ChoicesSuite(), "-p rows=300 -p turns=1 -r 1ms");

    assertThat(report.text().lines()).hasSize(12).anyMatch(line -> line.startsWith("Join order"));
  }

  @Test
  void theModesAgreeOnTpch() throws Exception {
    Suite.Report report = run(new ModesSuite(), "-p scale=0.01 -p turns=1 -r 1ms");

    assertThat(report.results()).hasSize(3 * 27);
    assertThat(report.text()).contains("TPC-H, geometric mean");
  }

  @Test
  void mixedSensitivity() throws Exception {
    Suite.Report report =
        run(new MixedSensitivity(), "-p rows=300 -p diseases=200 -p turns=1 -r 1ms");

    assertThat(report.results()).hasSize(6);
    assertThat(report.text()).contains("medication", "gene");
  }

  private Suite.Report run(Suite suite, String options) throws Exception {
    String brief = "-f 0 -wi 0 -i 1 -v SILENT " + options;
    return suite.run(new CommandLineOptions(brief.split(" ")), folder);
  }
}
