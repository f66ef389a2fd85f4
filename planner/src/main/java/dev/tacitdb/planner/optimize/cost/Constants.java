package dev.tacitdb.planner.optimize.cost;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableMap;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** {@code costs.properties}: the nanoseconds that each term of each formula takes. */
final class Constants {
  private static final Map<String, double[]> BY_FORMULA = load();

  private Constants() {}

  static double nanos(String formula, List<Double> terms) {
    double[] constants = BY_FORMULA.get(formula);
    if (constants == null || constants.length != terms.size()) {
      throw new IllegalStateException("costs.properties is out of date. Calibrate again.");
    }
    double nanos = 0;
    for (int i = 0; i < constants.length; i++) {
      // An estimate may be infinite, and zero times that is no number.
      nanos += constants[i] == 0 ? 0 : constants[i] * terms.get(i);
    }
    return nanos;
  }

  private static Map<String, double[]> load() {
    try (var in = requireNonNull(Constants.class.getResourceAsStream("costs.properties"))) {
      var file = new Properties();
      file.load(new InputStreamReader(in, UTF_8));
      return file.stringPropertyNames().stream()
          .collect(toUnmodifiableMap(name -> name, name -> numbers(file.getProperty(name))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static double[] numbers(String line) {
    return Arrays.stream(line.split(",", -1)).mapToDouble(Double::parseDouble).toArray();
  }
}
