package dev.tacitdb.server.monitor;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.tacitdb.protocol.frame.ServerStatus.State;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmThreadsMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Locale;

/** Serves {@code /health} and {@code /metrics} over HTTP. */
public final class MonitorPort implements Closeable {
  private final Monitored server;
  private final HTTPServer http;

  public MonitorPort(Monitored server, InetSocketAddress address) throws IOException {
    this.server = server;
    var registry = new PrometheusRegistry();
    registry.register(new Metrics(server));
    ProcessMetrics.builder().register(registry);
    JvmMemoryMetrics.builder().register(registry);
    JvmThreadsMetrics.builder().register(registry);
    JvmGarbageCollectorMetrics.builder().register(registry);
    try {
      http =
          HTTPServer.builder()
              .inetAddress(address.getAddress())
              .port(address.getPort())
              .registry(registry)
              .registerHealthHandler(false)
              .defaultHandler(this::answer)
              .buildAndStart();
    } catch (IOException e) {
      throw new IOException(
          "Cannot serve metrics on %s port %d: %s"
              .formatted(address.getHostString(), address.getPort(), e.getMessage()),
          e);
    }
  }

  public int port() {
    return http.getPort();
  }

  @Override
  public void close() {
    http.close();
  }

  /** A locked database is healthy: another restart would not help it. */
  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      if (exchange.getRequestURI().getPath().equals("/health")) {
        State state = server.state();
        int code = state == State.STUCK ? HTTP_UNAVAILABLE : HTTP_OK;
        reply(exchange, code, state.name().toLowerCase(Locale.ROOT));
      } else {
        reply(exchange, HTTP_NOT_FOUND, "There are /health and /metrics");
      }
    }
  }

  private static void reply(HttpExchange exchange, int code, String line) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(code, -1);
      return;
    }
    byte[] body = (line + "\n").getBytes(UTF_8);
    exchange.sendResponseHeaders(code, body.length);
    exchange.getResponseBody().write(body);
  }
}
