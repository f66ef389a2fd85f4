package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The limits of docs/reference/limits.md, under a cap on both heaps and on the time of the whole
 * run.
 */
class LimitsTest {
  private static final String HEAP = "-Xmx256m";

  @Test
  void largeInputsWorkAndThosePastALimitFailAlone(@TempDir Path home) throws Exception {
    try (var server =
        new TestServer(home, Map.of("JAVA_TOOL_OPTIONS", HEAP), "--enclave-memory", "64m")) {
      List<String> options = List.of(HEAP, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
      assertThat(
              OwnJvm.run(
                  home, List.of(TacitProcess.DRIVER_JAR), options, LargeInputs.class, server.url()))
          .containsExactlyElementsOf(
              """
              IN list: 50
              ORs: 50
              pairs: 50
              nested ORs: 99
              CASE: 200
              sum: 400
              UNION ALL: 100
              joins: 100
              columns: 0
              their row: 1
              their query: 1
              VALUES: 100000
              batch: 200000
              text: 65536
              long statement: 54000
              deep parentheses: 54001
              deep subqueries: 54001
              deep CASE: 54001
              deep NOT: 54001
              deep casts: 54001
              long sum: 54001
              long IN list: 54001
              long VALUES: 53200
              many unions: 54001
              doubling WITH: 54001
              many grouping sets: 54001
              many columns: 54011
              many outputs: 54011
              long text: 54000
              long number: 54001
              long repeat: 54000
              padded VALUES: 54000
              large product: 54000
              large join: 54000
              large series: 54000
              endless recursion: 54000
              afterwards: 300000
              """
                  .lines()
                  .toList());
      assertThat(server.process().output()).doesNotContain("SEVERE");
    }
  }
}
