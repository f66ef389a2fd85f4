package dev.tacitdb.it;

import static dev.tacitdb.it.Eventually.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Clients that work, cancel, stall and vanish, on loopback. For the first third the server is
 * stopped and killed in turn. One process then serves the rest, so that a leak can add up. By
 * default the run is only long enough to show that it works; {@code .ci/soak} makes the real one,
 * of 64 connections for 20 minutes.
 *
 * <p>The clients transfer money, audit its total, break constraints, spill, vacuum and break off
 * frames. The test fails on a wrong total, a lost or doubled transfer, or an error that no restart
 * or conflict explains. A run of 15 minutes or more also fails if some kind of work never succeeds
 * in the last third, or if a peak there passes the second third's by more than {@link #SLACK}.
 */
class SoakTest {
  private static final Duration LENGTH = Duration.ofSeconds(Long.getLong("soak.seconds", 9));
  private static final int CLIENTS = Integer.getInteger("soak.clients", 8);
  private static final Duration BETWEEN_RESTARTS = Duration.ofSeconds(30);
  private static final int MAX_PAUSE_MILLIS = 5 * CLIENTS;

  /** Before this, the JVM's compiler and the allocators are still growing. */
  private static final Duration WARM = Duration.ofMinutes(5);

  /** With a fixed heap, a leak in Java ends in an error, and resident memory shows any other. */
  private static final Map<String, String> FIXED_HEAP =
      Map.of("JAVA_TOOL_OPTIONS", "-Xms256m -Xmx256m -XX:+AlwaysPreTouch");

  private static final String THREADS = "jvm_threads_current";
  private static final String DESCRIPTORS = "process_open_fds";
  private static final String FILES = "files";

  /** What must stay flat, and by what share the later half's peak may pass the earlier one's. */
  private static final Map<String, Double> SLACK =
      Map.of(
          "process_resident_memory_bytes",
          0.1,
          THREADS,
          0.1,
          DESCRIPTORS,
          0.1,
          FILES,
          0.5,
          "tacit_stored_bytes",
          0.5);

  private final CompletableFuture<Void> over = new CompletableFuture<>();
  private TestServer server;
  private MonitorPage page;

  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void invariantsHoldAndResourcesStayFlat(@TempDir Path home) throws Exception {
    String options = "--metrics-port 0 --enclave-memory 8m --max-connections %d --stall-timeout %d";
    server =
        new TestServer(
            home, FIXED_HEAP, options.formatted(2 * CLIENTS, SoakClient.STALL_SECONDS).split(" "));
    page = new MonitorPage(server);
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      try (Connection owner = server.connect()) {
        SoakClient.createTables(owner, CLIENTS);
      }
      soak(threads);
    } finally {
      over.complete(null);
      server.close();
      threads.shutdownNow();
    }
  }

  private void soak(ExecutorService threads) throws Exception {
    var scene = new SoakClient.Scene(server);
    Map<String, Double> unloaded = sampleOnceAlone();
    List<SoakClient> clients =
        IntStream.range(0, CLIENTS).mapToObj(id -> new SoakClient(scene, id)).toList();
    var working =
        CompletableFuture.allOf(
            clients.stream()
                .map(client -> CompletableFuture.runAsync(() -> work(client), threads))
                .toArray(CompletableFuture[]::new));

    await(() -> over.isDone() || scene.outcomes.keySet().containsAll(List.of("TRANSFER", "AUDIT")));
    restartFor(LENGTH.dividedBy(3), scene);
    List<Map<String, Double>> earlier = sampleFor(LENGTH.dividedBy(3));
    Map<String, Integer> before = new TreeMap<>(scene.outcomes);
    List<Map<String, Double>> later = sampleFor(LENGTH.dividedBy(3));
    over.complete(null);
    working.get(2, TimeUnit.MINUTES);
    for (SoakClient client : clients) {
      client.connect();
      client.leave();
    }

    Map<String, Double> left = sampleOnceAlone();
    System.out.println("Outcomes: " + scene.outcomes);
    SLACK.forEach(
        (name, slack) ->
            System.out.printf(
                "%s: %.0f unloaded, peaks of %.0f and %.0f, %.0f left%n",
                name, unloaded.get(name), peak(earlier, name), peak(later, name), left.get(name)));
    assertThat(scene.outcomes).containsKey("08006");
    assertThat(server.process().output()).doesNotContain("SEVERE", "Error");
    // The pool of the metrics' port grows to ten threads.
    await(() -> page.metric(THREADS) <= unloaded.get(THREADS) + 10);
    await(() -> sample().get(DESCRIPTORS) <= unloaded.get(DESCRIPTORS) + sample().get(FILES));
    if (LENGTH.dividedBy(3).compareTo(WARM) >= 0) {
      for (String outcome : SoakClient.outcomesOfHealth()) {
        assertThat(scene.outcomes.get(outcome))
            .as(outcome)
            .isGreaterThan(before.getOrDefault(outcome, 0));
      }
      assertThat(left.get("tacit_spill_written_bytes_total")).isPositive();
      assertThat(left.get("tacit_cancels_total")).isPositive();
      SLACK.forEach(
          (name, slack) ->
              assertThat(peak(later, name)).as(name).isLessThan(peak(earlier, name) * (1 + slack)));
    }
  }

  private void work(SoakClient client) {
    try {
      while (!over.isDone()) {
        client.step();
        Thread.sleep(ThreadLocalRandom.current().nextInt(MAX_PAUSE_MILLIS));
      }
      client.leave();
    } catch (Exception | AssertionError e) {
      over.completeExceptionally(e);
      throw new AssertionError(e);
    }
  }

  private void restartFor(Duration time, SoakClient.Scene scene) throws Exception {
    long restarts = Math.max(1, time.dividedBy(BETWEEN_RESTARTS));
    for (int restart = 0; restart < restarts; restart++) {
      pause(time.dividedBy(restarts));
      scene.epoch.incrementAndGet();
      if (restart % 2 == 0) {
        server.close();
      } else {
        server.process().stop();
        assertThat(server.process().exitCode()).isZero();
      }
      assertThat(server.process().output()).doesNotContain("SEVERE", "Error");
      server.start();
      scene.epoch.incrementAndGet();
    }
  }

  private List<Map<String, Double>> sampleFor(Duration time) throws Exception {
    List<Map<String, Double>> samples = new ArrayList<>();
    for (long end = System.nanoTime() + time.toNanos(); System.nanoTime() - end < 0; ) {
      pause(Duration.ofSeconds(1));
      assertThat(page.get("/health")).isNotEmpty();
      samples.add(sample());
    }
    return samples;
  }

  private Map<String, Double> sampleOnceAlone() throws Exception {
    await(() -> page.metric("tacit_connections") == 0);
    return sample();
  }

  private Map<String, Double> sample() throws Exception {
    var figures = new LinkedHashMap<>(page.metrics());
    File[] files = server.data().toFile().listFiles();
    figures.put(FILES, (double) files.length);
    return figures;
  }

  /** Throws once a client has failed. */
  private void pause(Duration time) {
    over.copy().completeOnTimeout(null, time.toMillis(), TimeUnit.MILLISECONDS).join();
  }

  private static double peak(List<Map<String, Double>> samples, String name) {
    return samples.stream().mapToDouble(sample -> sample.get(name)).max().orElseThrow();
  }
}
