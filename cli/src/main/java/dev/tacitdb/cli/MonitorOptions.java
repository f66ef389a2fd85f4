package dev.tacitdb.cli;

import dev.tacitdb.server.monitor.MonitorPort;
import dev.tacitdb.server.monitor.Monitored;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of {@code serve} for its health check and metrics. */
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class MonitorOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = "--metrics-port",
      paramLabel = "N",
      description = "Serve /metrics for Prometheus, and /health, over HTTP. 0 takes any free port.")
  @Nullable Integer port;

  @Option(
      names = "--metrics-bind",
      paramLabel = "ADDRESS",
      description = "Where that port listens. Default: loopback only.")
  @Nullable InetAddress bind;

  void check() {
    if (port != null) {
      Range.check(spec, "--metrics-port", port, 0, ServeCommand.MAX_PORT);
    } else if (bind != null) {
      throw new ParameterException(spec.commandLine(), "--metrics-bind needs --metrics-port");
    }
  }

  InetAddress address() {
    return bind != null ? bind : InetAddress.getLoopbackAddress();
  }

  @Nullable MonitorPort open(Monitored server) throws IOException {
    return port == null ? null : new MonitorPort(server, new InetSocketAddress(address(), port));
  }
}
