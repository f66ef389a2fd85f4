package dev.tacitdb.benchmarks.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.benchmarks.EngineTool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class KernelsSuiteTest {
  @Test
  void eachInstructionSetGetsAColumn() throws IOException {
    List<String> lines =
        List.of(
            "sort\tavx2\t64\t2\t6000\t2000",
            "sort\tavx512\t64\t2\t3000\t1500",
            "oram\tavx2\t512\t1\t4000\t1000");

    assertThat(KernelsSuite.tabulate(lines).text())
        .contains(
            "| sort, 64 × 2 | 6 | 3 |", "| sort, 64 × 2 | 3 | 2 |", "| oram, 512 × 1 | 4 |  |");
  }

  @Test
  void theNativeProgramTimesThePassesAndTheOram() throws IOException {
    List<String> lines = EngineTool.run(Path.of(".."), "measure_kernels", "brief");

    assertThat(KernelsSuite.tabulate(lines).text())
        .contains("portable", "| Sort, 32768 × 4 |", "| ORAM access, 256 × 158 |")
        .doesNotContain("NaN", "Infinity");
  }
}
