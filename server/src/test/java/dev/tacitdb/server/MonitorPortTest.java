package dev.tacitdb.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.protocol.frame.ServerStatus;
import dev.tacitdb.server.monitor.Activity;
import dev.tacitdb.server.monitor.MonitorPort;
import dev.tacitdb.server.monitor.Monitored;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MonitorPortTest {
  private record InState(ServerStatus.State state, Activity activity) implements Monitored {
    @Override
    public ServerStatus.Details details() throws IOException {
      throw new IOException("A health check must not need the details");
    }
  }

  @ParameterizedTest
  @CsvSource({"STUCK, GET, 503", "STUCK, HEAD, 503", "LOCKED, GET, 200", "OPEN, HEAD, 200"})
  void onlyAStuckEngineIsUnhealthy(ServerStatus.State state, String method, int code)
      throws IOException {
    try (var port =
        new MonitorPort(
            new InState(state, new Activity()),
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
      URI health = URI.create("http://127.0.0.1:" + port.port() + "/health");
      var request = (HttpURLConnection) health.toURL().openConnection();
      request.setRequestMethod(method);
      assertThat(request.getResponseCode()).isEqualTo(code);
      request.disconnect();
    }
  }
}
