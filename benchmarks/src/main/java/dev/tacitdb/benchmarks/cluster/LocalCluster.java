package dev.tacitdb.benchmarks.cluster;

import dev.tacitdb.benchmarks.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A {@code tacit cluster} with room for two applications, which take turns at the real cores. */
final class LocalCluster implements AutoCloseable {
  static final int WORKERS = 2;

  /** An application gets one core of each worker, and waits for them. */
  static final List<String> SHARE =
      List.of(
          "spark.cores.max=" + WORKERS,
          "spark.executor.cores=1",
          "spark.executor.memory=2g",
          "spark.scheduler.minRegisteredResourcesRatio=1");

  private static final Pattern READY = Pattern.compile("The cluster is at (\\S+)");

  private final Process process;
  private final String url;

  LocalCluster(Path folder) throws IOException {
    process =
        Jvm.start(
            true,
            List.of(
                Jvm.TACIT,
                "cluster",
                "--work=" + folder,
                "--port=0",
                "--cores=2",
                "--workers=" + WORKERS));
    url = Jvm.await(process, READY);
  }

  String url() {
    return url;
  }

  List<String> serveFlags() {
    return Stream.concat(
            Stream.of("--spark=" + url), SHARE.stream().map(each -> "--spark-conf=" + each))
        .toList();
  }

  Stream<ProcessHandle> processes() {
    return process.descendants();
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
