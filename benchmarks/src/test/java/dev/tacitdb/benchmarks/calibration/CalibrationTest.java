package dev.tacitdb.benchmarks.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CalibrationTest {
  private static final Path ROOT = Path.of("..");

  private static List<Sample> samples = List.of();

  @BeforeAll
  static void measureBriefly() throws Exception {
    samples = Calibration.measure(ROOT, true);
  }

  @Test
  void theEngineAndThePlannerGiveTheSamePrices() {
    List<Sample> priced = samples.stream().filter(each -> each.enginePrice().isPresent()).toList();

    assertThat(Calibration.byFormula(priced)).hasSize(14);
    for (Sample sample : priced) {
      assertThat(sample.work().nanos())
          .as(sample.call())
          .isCloseTo(sample.enginePrice().orElseThrow(), withinPercentage(1e-6));
    }
  }

  @Test
  void everyFormulaIsMeasured() throws Exception {
    List<String> formulas =
        Files.readAllLines(ROOT.resolve(Calibration.CONSTANTS)).stream()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.substring(0, line.indexOf(' ')))
            .toList();

    assertThat(Calibration.byFormula(samples).keySet()).hasSameElementsAs(formulas);
  }

  @Test
  void aFitRecoversTheConstantsThatMadeItsSamples() {
    assertThat(Calibration.line("LargeSelect", fitTo(700, 0.25)))
        .isEqualTo("LargeSelect = 700, 0.25\n");
  }

  @Test
  void aFitGivesNoNegativeConstant() {
    assertThat(fitTo(-20, 1).constants().get(0)).isZero();
  }

  private static Fit fitTo(double fixed, double perSlot) {
    return Fit.of(
        Stream.of(100, 5000, 1_000_000)
            .map(n -> new Sample("LargeSelect " + n, fixed + perSlot * n, OptionalDouble.empty()))
            .toList());
  }
}
