package dev.tacitdb.planner.optimize.cost;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TreeReadsTest {
  @ParameterizedTest
  @MethodSource("enginesShapes")
  void aReadIsPricedAtTheAccessesThatTheEngineMakes(
      int slots, int keyWords, int rowWords, int levels, int nodesOverFiftyRows) {
    assertThat(TreeReads.of(slots, 1, keyWords, rowWords).accesses()).isEqualTo(levels);
    assertThat(TreeReads.of(slots, 50, keyWords, rowWords).accesses())
        .isEqualTo(nodesOverFiftyRows);
  }

  static Stream<Arguments> enginesShapes() throws IOException {
    return Files.readAllLines(Path.of("../enclave/test/index/tree_shapes.inc")).stream()
        .filter(line -> line.startsWith("{"))
        .map(line -> Arguments.of((Object[]) line.substring(1).split("\\D+")));
  }
}
