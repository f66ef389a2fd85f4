package dev.tacitdb.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Map;
import java.util.regex.Pattern;

/** The HTTP port of a server that was started with {@code --metrics-port}. */
record MonitorPage(TestServer server) {
  private static final Pattern PORT = Pattern.compile("Metrics are on \\S+ port (\\d+)\\R");

  /** A status other than 200 is thrown. */
  String get(String path) throws IOException, InterruptedException {
    URI page = URI.create("http://127.0.0.1:" + server.process().await(PORT) + path);
    try (InputStream in = page.toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** By their names, labels included. */
  Map<String, Double> metrics() throws IOException, InterruptedException {
    return get("/metrics")
        .lines()
        .filter(line -> !line.startsWith("#"))
        .collect(
            toMap(
                line -> line.substring(0, line.lastIndexOf(' ')),
                line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1))));
  }

  double metric(String name) throws IOException, InterruptedException {
    return metrics().get(name);
  }
}
