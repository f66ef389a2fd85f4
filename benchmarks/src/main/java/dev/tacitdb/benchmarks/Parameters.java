package dev.tacitdb.benchmarks;

import java.util.Collection;
import java.util.List;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;

/** The values of JMH's {@code -p} that a suite needs before any benchmark starts. */
public final class Parameters {
  private Parameters() {}

  public static List<Integer> rows(Options options, String... defaults)
      throws CommandLineOptionException {
    Collection<String> sizes = options.getParameter("rows").orElse(List.of(defaults));
    if (!sizes.stream().allMatch(size -> size.matches("[1-9]\\d{2,8}"))) {
      throw new CommandLineOptionException("rows must be whole numbers from 100 to 999999999");
    }
    return sizes.stream().map(Integer::valueOf).toList();
  }

  /** The default has commas between its values. */
  public static List<String> among(
      Options options, String name, Collection<String> allowed, String byDefault)
      throws CommandLineOptionException {
    Collection<String> values = options.getParameter(name).orElse(List.of(byDefault.split(",")));
    if (values.isEmpty() || !allowed.containsAll(values)) {
      throw new CommandLineOptionException(name + " must be among " + String.join(", ", allowed));
    }
    return values.stream().distinct().toList();
  }

  /** Those of a suite's parts that {@code -p only} names, or else all. */
  public static List<String> only(Options options, Collection<String> parts)
      throws CommandLineOptionException {
    return among(options, "only", parts, String.join(",", parts));
  }

  public static double positive(Options options, String name, String byDefault)
      throws CommandLineOptionException {
    String value = String.join(",", options.getParameter(name).orElse(List.of(byDefault)));
    if (!value.matches("\\d{1,6}(\\.\\d{1,6})?") || Double.parseDouble(value) == 0) {
      throw new CommandLineOptionException(name + " must be one number above zero");
    }
    return Double.parseDouble(value);
  }
}
