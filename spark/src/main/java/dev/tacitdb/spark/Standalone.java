package dev.tacitdb.spark;

import dev.tacitdb.server.cluster.Loopback;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkContext;

/**
 * Spark's own master and workers, each in a process of its own, from the jars that Maven fetched.
 */
final class Standalone implements Loopback {
  private static final String HOST = InetAddress.getLoopbackAddress().getHostAddress();
  private static final Pattern MASTER_READY = Pattern.compile("Starting Spark master at (\\S+)\\R");
  private static final Pattern WORKER_READY =
      Pattern.compile("(Successfully registered with master)");
  private static final long START_NANOS = TimeUnit.MINUTES.toNanos(2);
  private static final long STOP_SECONDS = 10;

  /** They only start executors, so they are kept small. */
  private static final List<String> JVM_OPTIONS =
      List.of(
          "-Xmx256m",
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-Dspark.master.rest.enabled=false",
          "-Dspark.ui.killEnabled=false",
          "-Dspark.port.maxRetries=0");

  private final Path folder;
  private final List<Process> processes = new ArrayList<>();
  private final String url;

  Standalone(Options options) throws IOException, InterruptedException {
    folder = Files.createDirectories(options.folder().toAbsolutePath());
    try {
      start("master", "master.Master", List.of("--port", Integer.toString(options.port())));
      url = await(0, "master", MASTER_READY);
      for (int i = 1; i <= options.workers(); i++) {
        String cores = Integer.toString(options.coresEach());
        String work = folder.resolve("worker-" + i).toString();
        start("worker-" + i, "worker.Worker", List.of("--cores", cores, "--work-dir", work, url));
      }
      for (int i = 1; i <= options.workers(); i++) {
        await(i, "worker-" + i, WORKER_READY);
      }
    } catch (IOException | InterruptedException e) {
      close();
      throw e;
    }
  }

  @Override
  public String url() {
    return url;
  }

  @Override
  public CompletableFuture<?> ended() {
    return processes.get(0).onExit();
  }

  /** A worker that is told to stop ends its executors first. */
  @Override
  public void close() {
    processes.forEach(Process::destroy);
    for (Process process : processes) {
      process.onExit().completeOnTimeout(process, STOP_SECONDS, TimeUnit.SECONDS).join();
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  private void start(String name, String mainClass, List<String> arguments) throws IOException {
    Path jars = Contexts.jarOf(SparkContext.class).resolve("..").normalize();
    String javaHome = System.getProperty("java.home");
    List<String> command = new ArrayList<>(List.of(Path.of(javaHome, "bin", "java").toString()));
    command.addAll(JVM_OPTIONS);
    command.addAll(List.of("-cp", jars + "/*", "org.apache.spark.deploy." + mainClass));
    command.addAll(List.of("--host", HOST, "--webui-port", "0"));
    command.addAll(arguments);
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                javaHome,
                "SPARK_HOME",
                jars.resolve("..").normalize().toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                HOST,
                "SPARK_LOCAL_DIRS",
                folder.resolve("shuffle").toString()));
    processes.add(builder.redirectOutput(log(name).toFile()).start());
  }

  private String await(int process, String name, Pattern ready)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    do {
      Matcher found = ready.matcher(Files.readString(log(name)));
      if (found.find()) {
        return found.group(1);
      }
    } while (System.nanoTime() - start < START_NANOS
        && !processes.get(process).waitFor(50, TimeUnit.MILLISECONDS));
    throw new IOException(
        "Spark's %s did not start. Is its port free? See %s".formatted(name, log(name)));
  }

  private Path log(String name) {
    return folder.resolve(name + ".log");
  }
}
