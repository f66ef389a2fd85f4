package dev.tacitdb.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The built {@code tacit} command in a process of its own, with its output in a file. */
public final class TacitProcess implements AutoCloseable {
  public static final Pattern CLUSTER_READY = Pattern.compile("The cluster is at (\\S+)\\R");

  static final Path ROOT = Path.of(System.getProperty("tacit.root"));
  static final Path DRIVER_JAR = ROOT.resolve("driver/target/tacit-jdbc.jar");
  static final Path SERVER_JAR = ROOT.resolve("server/target/tacit-server.jar");
  static final Path SPARK_TEST_CLASSES = ROOT.resolve("spark/target/test-classes");

  private static final Path CLI_JAR = ROOT.resolve("cli/target/tacit-cli.jar");

  private final Process process;
  private final Path output;

  /** The classes that the demo loads, which spare each later process a third of its start. */
  private static final class ClassArchive {
    static final Path FILE = record();

    private static Path record() {
      try {
        Path folder =
            Files.createTempDirectory(ROOT.resolve("integration-tests/target"), "classes");
        Path file = folder.resolve("tacit.jsa");
        file.toFile().deleteOnExit();
        new TacitProcess(folder, List.of("demo"), Map.of(), "-XX:ArchiveClassesAtExit=" + file)
            .process
            .onExit()
            .join();
        return file;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  public TacitProcess(Path folder, List<String> arguments) throws IOException {
    this(folder, arguments, Map.of());
  }

  TacitProcess(Path folder, List<String> arguments, Map<String, String> environment)
      throws IOException {
    this(folder, arguments, environment, "-XX:SharedArchiveFile=" + ClassArchive.FILE);
  }

  private TacitProcess(
      Path folder, List<String> arguments, Map<String, String> environment, String archiveOption)
      throws IOException {
    List<String> command = command(folder, arguments);
    command.add(1, archiveOption);
    output = Files.createTempFile(folder, "output", ".txt");
    var builder = new ProcessBuilder(command);
    builder.environment().putAll(environment);
    process = builder.redirectErrorStream(true).redirectOutput(output.toFile()).start();
  }

  /** The words that start it. */
  public static List<String> command(Path folder, List<String> arguments) {
    var jars = new ArrayList<>(List.of(CLI_JAR, DRIVER_JAR, SERVER_JAR));
    var command =
        new ArrayList<>(
            List.of(
                tool("java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"));
    if (arguments.contains("--spark") || arguments.contains("cluster")) {
      Stream.of("tacit-spark.jar", "jars/*")
          .forEach(name -> jars.add(ROOT.resolve("spark/target/" + name)));
      jars.add(SPARK_TEST_CLASSES);
      command.add("@" + ROOT.resolve("spark/jvm.options"));
      command.add("-Dspark.local.dir=" + folder);
    }
    String classPath = jars.stream().map(Path::toString).collect(joining(File.pathSeparator));
    command.addAll(List.of("-cp", classPath, "dev.tacitdb.cli.Main"));
    command.addAll(arguments);
    return command;
  }

  /** Runs a command to its end, with DIR standing for the folder, and returns its output. */
  static String run(Path folder, String command, int exitCode)
      throws IOException, InterruptedException {
    return run(folder, Map.of(), command, exitCode);
  }

  static String run(Path folder, Map<String, String> environment, String command, int exitCode)
      throws IOException, InterruptedException {
    List<String> arguments =
        Pattern.compile(" ")
            .splitAsStream(command)
            .map(word -> word.replace("DIR", folder.toString()))
            .toList();
    try (var tacit = new TacitProcess(folder, arguments, environment)) {
      int actual = tacit.exitCode();
      assertThat(actual).as(tacit.output()).isEqualTo(exitCode);
      return tacit.output();
    }
  }

  /** Dead objects too. */
  static void dumpHeap(ProcessHandle jvm, Path file) throws IOException, InterruptedException {
    jcmd(jvm, "GC.heap_dump -all " + file);
    assertThat(file).isNotEmptyFile();
  }

  /** How many objects of a class outlive a collection. */
  long liveObjects(String className) throws IOException, InterruptedException {
    return Pattern.compile("(\\d+) +\\d+ +" + Pattern.quote(className) + "\\s")
        .matcher(jcmd(handle(), "GC.class_histogram"))
        .results()
        .mapToLong(row -> Long.parseLong(row.group(1)))
        .sum();
  }

  private static String jcmd(ProcessHandle jvm, String command)
      throws IOException, InterruptedException {
    Process jcmd = new ProcessBuilder(tool("jcmd"), Long.toString(jvm.pid()), command).start();
    String output = new String(jcmd.getInputStream().readAllBytes(), UTF_8);
    assertThat(jcmd.waitFor()).as(output).isZero();
    return output;
  }

  private static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  ProcessHandle handle() {
    return process.toHandle();
  }

  public String output() throws IOException {
    return Files.readString(output);
  }

  /** Waits for the output to match, and returns the match's first group. */
  public String await(Pattern pattern) throws IOException, InterruptedException {
    do {
      Matcher match = pattern.matcher(output());
      if (match.find()) {
        return match.group(1);
      }
    } while (!process.waitFor(20, TimeUnit.MILLISECONDS));
    throw new IOException("The process ended: " + output());
  }

  int exitCode() throws InterruptedException {
    return process.waitFor();
  }

  /** Sends SIGTERM, and waits. */
  public void stop() throws InterruptedException {
    process.destroy();
    process.waitFor();
  }

  /** Sends SIGKILL, and waits. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
