package dev.tacitdb.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The measuring programs of {@code enclave/test/tools}. */
public final class EngineTool {
  private EngineTool() {}

  /** Builds one in the source tree with the given root, runs it, and gives its output's lines. */
  public static List<String> run(Path root, String name, String... arguments) throws IOException {
    Path build = root.resolve("enclave/target/cmake");
    outputOf(List.of("cmake", "--build", build.toString(), "--target", name));
    return outputOf(
        Stream.concat(Stream.of(build.resolve(name).toString()), Stream.of(arguments)).toList());
  }

  private static List<String> outputOf(List<String> command) throws IOException {
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try (BufferedReader output = process.inputReader(UTF_8)) {
      List<String> lines = output.lines().toList();
      if (process.onExit().join().exitValue() != 0) {
        throw new IOException(String.join(" ", command) + " failed:\n" + String.join("\n", lines));
      }
      return lines;
    }
  }
}
