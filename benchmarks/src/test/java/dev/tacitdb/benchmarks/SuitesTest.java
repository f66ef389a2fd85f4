package dev.tacitdb.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.benchmarks.advice.AdviceSuite;
import dev.tacitdb.benchmarks.bigdata.BigDataSuite;
import dev.tacitdb.benchmarks.choices.ChoicesSuite;
import dev.tacitdb.benchmarks.dictionaries.DictionariesSuite;
import dev.tacitdb.benchmarks.keyed.KeyedSuite;
import dev.tacitdb.benchmarks.mixed.MixedSensitivity;
import dev.tacitdb.benchmarks.modes.ModesSuite;
import dev.tacitdb.benchmarks.tpch.TpchSuite;
import dev.tacitdb.benchmarks.workloads.WorkloadsSuite;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openjdk.jmh.runner.options.CommandLineOptions;

/** Each suite runs briefly on small tables. It throws at a wrong answer. */
class SuitesTest {
  @TempDir Path folder;

  @Test
  void keyedStatements() throws Exception {
    Suite.Report report = run(new KeyedSuite(), "-p rows=5000 -p turns=1 -r 20ms -e 64");

    assertThat(report.results())
        .hasSize(5 * 3 + 4)
        .allMatch(run -> run.getPrimaryResult().getScore() > 0);
    assertThat(report.text()).contains("99th percentile", "| Range of 50, 5,000 rows |", "reads8");
  }

  @Test
  void aGivenServerKeepsItsTablesAndItsSecrets() throws Exception {
    String url = "jdbc:tacit:mem:unspoken";
    try (Connection connection = DriverManager.getConnection(url)) {
      Sql.run(connection, "CREATE TABLE account (id INT)", "INSERT INTO account VALUES (7)");

      Suite.Report report = run(new KeyedSuite(), "-p rows=200 -p turns=1 -r 1ms -p url=" + url);

      assertThat(report.results()).hasSize(5);
      assertThat(report.text()).doesNotContain("unspoken");
      assertThat(
              Answer.of(
                  connection,
                  "SELECT table_name FROM information_schema.tables WHERE table_schema = 'public'"))
          .isEqualTo(Answer.of(Stream.of(List.of("account"))));
      assertThat(Answer.of(connection, "SELECT id FROM account"))
          .isEqualTo(Answer.of(Stream.of(List.of(7))));
    }
    assertThatThrownBy(() -> run(new KeyedSuite(), "-p url=jdbc:tactic:mem:x?password=unspoken"))
        .hasMessageContaining("jdbc:tacit:")
        .hasMessageNotContaining("unspoken");
  }

  @Test
  void theRivalsAgreeOnTpch() throws Exception {
    Suite.Report report = run(new TpchSuite(), "-p scale=0.01 -p turns=1 -r 1ms");

    assertThat(report.results()).hasSize(22 * 3);
    assertThat(report.text()).contains("| Tacit | PostgreSQL | DuckDB |", "| Q22 |", "| Load |");
  }

  @Test
  void dictionariesBesideDuckDb() throws Exception {
    Suite.Report report =
        run(new DictionariesSuite(), "-p rows=9000 -p only=ED2,ED9 -p turns=1 -r 1ms");

    assertThat(report.results()).hasSize(2 * 2 * 2 * 2);
    assertThat(report.text()).contains("| C1 ED2, 100 values |", "| C2 ED9 |", "DuckDB");
  }

  @Test
  void adviceBesideTheDefault() throws Exception {
    Suite.Report report = run(new AdviceSuite(), "-p only=keyed -p rows=60000 -p turns=1 -r 1ms");

    assertThat(report.results()).hasSize(3);
    assertThat(report.text())
        .contains("| Default | Greedy | Advised |", "CREATE INDEX ON customer (mail)");
  }

  @Test
  void bigDataUnderTwoConfigurations() throws Exception {
    Suite.Report report =
        run(
            new BigDataSuite(),
            "-p rows=5000 -p turns=1 -r 1ms -p serve=default,--enclave-memory=96m");
    report.write(folder, "bigdata");

    assertThat(report.results()).hasSize(3 * 4);
    assertThat(folder.resolve("bigdata.md")).content().contains("| Budget, MiB | 2,048 | 96 |");
    assertThat(folder.resolve("bigdata.png")).isNotEmptyFile();
  }

  @Test
  void everyStorageAgreesWithARivalOnTheWorkloads() throws Exception {
    Suite.Report report =
        run(new WorkloadsSuite(), "-p rows=400 -p turns=1 -p only=L2,L4 -p rivals=duckdb");

    assertThat(report.results()).hasSize(2 * 4);
    assertThat(report.text()).contains("| Tacit, linear | Tacit, indexed | Tacit, auto | DuckDB |");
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
    String brief = "-f 0 -w 1ms -wi 0 -i 1 -v SILENT " + options;
    return suite.run(new CommandLineOptions(brief.split(" ")), folder);
  }
}
