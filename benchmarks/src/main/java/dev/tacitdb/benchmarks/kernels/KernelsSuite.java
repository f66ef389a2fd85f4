package dev.tacitdb.benchmarks.kernels;

import dev.tacitdb.benchmarks.EngineTool;
import dev.tacitdb.benchmarks.Grid;
import dev.tacitdb.benchmarks.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;

/** Tabulates {@code measure_kernels}, which times native code where JMH cannot reach. */
public final class KernelsSuite implements Suite {
  @Override
  public String summary() {
    return "The kernels and the ORAM beside the hardware's limit. Run it in the source tree's root";
  }

  @Override
  public Report run(Options options, Path folder) throws IOException, CommandLineOptionException {
    if (!Files.isDirectory(Path.of("enclave/test/tools"))) {
      throw new CommandLineOptionException("kernels must run in the root of the source tree");
    }
    System.out.println("# Building and running measure_kernels");
    return tabulate(EngineTool.run(Path.of(""), "measure_kernels"));
  }

  /** A line has a name, an instruction set, rows, planes, nanoseconds and the least possible. */
  static Report tabulate(List<String> lines) throws IOException {
    var micros = new Grid("Kernel, rows × planes: µs");
    var ratios = new Grid("Kernel, rows × planes: time over the hardware's limit");
    for (String line : lines) {
      String[] fields = line.split("\t", -1);
      if (fields.length != 6) {
        throw new IOException("measure_kernels printed a line without six fields: " + line);
      }
      String kernel = "%s, %s × %s".formatted(fields[0], fields[2], fields[3]);
      double nanos = Double.parseDouble(fields[4]);
      double floorNanos = Double.parseDouble(fields[5]);
      micros.put(kernel, fields[1], nanos / 1e3);
      if (floorNanos > 0) {
        ratios.put(kernel, fields[1], nanos / floorNanos);
      }
    }
    return new Report(micros.plain() + ratios.plain(), List.of(), ratios);
  }
}
