package dev.tacitdb.benchmarks.calibration;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The constants, none of them negative, with which a formula best matches its samples. Errors count
 * relative to each sample's time, so that small tables weigh as much as large ones.
 *
 * @param errors for each sample, by what factor the formula is off, either way
 */
record Fit(List<Double> constants, List<Double> errors) {
  private static final int SWEEPS = 20_000;

  /** Least squares, by descent along one constant at a time. */
  static Fit of(List<Sample> samples) {
    double[][] rows = samples.stream().map(Fit::relativeTerms).toArray(double[][]::new);
    double[] constants = new double[rows[0].length];
    double[] ratios = new double[rows.length];
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      for (int term = 0; term < constants.length; term++) {
        double step = Math.max(bestStep(rows, ratios, term), -constants[term]);
        constants[term] += step;
        for (int i = 0; i < rows.length; i++) {
          ratios[i] += step * rows[i][term];
        }
      }
    }
    return new Fit(
        Arrays.stream(constants).boxed().toList(),
        Arrays.stream(ratios).map(ratio -> Math.max(ratio, 1 / ratio)).boxed().toList());
  }

  double medianError() {
    return errors.stream().sorted().toList().get(errors.size() / 2);
  }

  /** Its position among the samples. */
  int worstSample() {
    return IntStream.range(0, errors.size())
        .reduce(0, (a, b) -> errors.get(b) > errors.get(a) ? b : a);
  }

  private static double[] relativeTerms(Sample sample) {
    return sample.work().terms().stream().mapToDouble(term -> term / sample.nanos()).toArray();
  }

  private static double bestStep(double[][] rows, double[] ratios, int term) {
    double slope = 0;
    double curvature = 0;
    for (int i = 0; i < rows.length; i++) {
      slope += rows[i][term] * (1 - ratios[i]);
      curvature += rows[i][term] * rows[i][term];
    }
    return curvature == 0 ? 0 : slope / curvature;
  }
}
