package dev.tacitdb.benchmarks.calibration;

import dev.tacitdb.planner.optimize.cost.Work;
import java.util.Arrays;
import java.util.Collections;
import java.util.OptionalDouble;

/**
 * One measured run.
 *
 * @param call a formula's name and arguments, such as {@code Sort 1000 1 4}
 * @param enginePrice what the engine's own copy of the formula gives, if it has one
 */
record Sample(String call, double nanos, OptionalDouble enginePrice) {
  /** Reads a line that {@code measure_costs} prints. */
  static Sample parse(String line) {
    String[] fields = line.split(",", -1);
    double price = Double.parseDouble(fields[2]);
    return new Sample(
        fields[0],
        Double.parseDouble(fields[1]),
        price < 0 ? OptionalDouble.empty() : OptionalDouble.of(price));
  }

  Work work() {
    String[] words = call.split(" ", -1);
    String method = Character.toLowerCase(words[0].charAt(0)) + words[0].substring(1);
    Object[] arguments = Arrays.stream(words).skip(1).map(Double::valueOf).toArray();
    Class<?>[] types = Collections.nCopies(arguments.length, double.class).toArray(Class<?>[]::new);
    try {
      return (Work) Work.class.getMethod(method, types).invoke(null, arguments);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("The planner has no formula for " + call, e);
    }
  }
}
