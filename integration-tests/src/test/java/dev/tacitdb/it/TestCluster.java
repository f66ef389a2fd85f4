package dev.tacitdb.it;

import static dev.tacitdb.it.Eventually.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A {@code tacit cluster} of two workers, whose shuffle obeys the orders of CheatingSerializer. */
final class TestCluster implements AutoCloseable {
  private static final String STALLED = "stalled-";

  private final Path home;
  private final TacitProcess process;
  private final String url;

  TestCluster(Path home) throws IOException, InterruptedException {
    this.home = home;
    order("");
    process =
        new TacitProcess(
            home, List.of("cluster", "--work", home.toString(), "--port", "0", "--cores", "2"));
    url = process.await(TacitProcess.CLUSTER_READY);
  }

  /** For a server that takes one core of each worker. */
  List<String> serveOptions() {
    List<String> options = new ArrayList<>(List.of("--spark", url, "--partition-size", "128k"));
    for (String setting :
        List.of(
            "cores.max=2",
            "executor.cores=1",
            "executor.memory=512m",
            "scheduler.minRegisteredResourcesRatio=1",
            "scheduler.maxRegisteredResourcesWaitingTime=120s",
            "executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
            "executor.extraClassPath=" + TacitProcess.SPARK_TEST_CLASSES,
            "serializer=dev.tacitdb.spark.CheatingSerializer",
            "shuffle.io.maxRetries=0",
            "test.orders=" + home.resolve("orders"))) {
      options.addAll(List.of("--spark-conf", "spark." + setting));
    }
    return options;
  }

  void order(String cheat) throws IOException {
    for (Path mark : named(STALLED)) {
      Files.delete(mark);
    }
    Files.writeString(home.resolve("orders"), cheat);
  }

  /** The executors that are in the middle of a task, once both are. */
  List<ProcessHandle> awaitStalled() throws Exception {
    await(() -> named(STALLED).size() == 2);
    List<Path> marks = named(STALLED);
    return process
        .handle()
        .descendants()
        .filter(each -> marks.contains(home.resolve(STALLED + each.pid())))
        .toList();
  }

  /** Of all that the cluster has written, the files whose names start so. */
  List<Path> named(String start) {
    // Unlike a walk, this does not mind a file that goes meanwhile.
    List<Path> found = new ArrayList<>();
    List<File> unvisited = new ArrayList<>(List.of(home.toFile()));
    while (!unvisited.isEmpty()) {
      File file = unvisited.remove(0);
      Stream.ofNullable(file.listFiles()).flatMap(Stream::of).forEach(unvisited::add);
      if (file.isFile() && file.getName().startsWith(start)) {
        found.add(file.toPath());
      }
    }
    return found;
  }

  /** With SIGTERM, after which none of its processes may be left. */
  @Override
  public void close() throws Exception {
    List<ProcessHandle> all = process.handle().descendants().toList();
    try {
      process.stop();
      await(() -> all.stream().noneMatch(ProcessHandle::isAlive));
    } finally {
      all.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
