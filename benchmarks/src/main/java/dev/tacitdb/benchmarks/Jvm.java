package dev.tacitdb.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Starts another JVM on this one's class path. */
public final class Jvm {
  public static final String TACIT = "dev.tacitdb.cli.Main";

  private Jvm() {}

  /** The arguments are any options of Java's, the main class, and its own. */
  public static Process start(boolean withSpark, List<String> arguments) throws IOException {
    var command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC"));
    var classPath = new ArrayList<>(List.of(System.getProperty("java.class.path")));
    if (withSpark) {
      Path spark = Path.of(System.getProperty("tacit.root", "."), "spark");
      command.add("@" + spark.resolve("jvm.options"));
      classPath.add(0, spark.resolve("target/jars") + File.separator + "*");
      classPath.add(0, spark.resolve("target/tacit-spark.jar").toString());
    }
    command.addAll(List.of("-cp", String.join(File.pathSeparator, classPath)));
    command.addAll(arguments);
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  /** The first group of the first line of output that matches. */
  public static String await(Process process, Pattern ready) throws IOException {
    BufferedReader output = process.inputReader(UTF_8);
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      Matcher found = ready.matcher(line);
      if (found.find()) {
        return found.group(1);
      }
    }
    throw new IOException("A process ended before it said: " + ready);
  }
}
