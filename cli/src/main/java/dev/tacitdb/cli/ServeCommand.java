package dev.tacitdb.cli;

import dev.tacitdb.driver.url.Location;
import dev.tacitdb.enclave.Engine;
import dev.tacitdb.server.Server;
import dev.tacitdb.server.Settings;
import dev.tacitdb.server.SetupToken;
import dev.tacitdb.server.TraceFile;
import dev.tacitdb.server.cluster.Cluster;
import dev.tacitdb.server.files.FolderStore;
import dev.tacitdb.server.monitor.MonitorPort;
import dev.tacitdb.server.network.Listener;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs a server until the process is told to stop. */
@Command(
    name = "serve",
    description = "Serve one database, until SIGTERM or Ctrl-C.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class ServeCommand implements Callable<Integer> {
  static final int MAX_PORT = 0xFFFF;

  /** The time, the level and the message, on one line. */
  private static final String LOG_FORMAT = "%1$tFT%1$tT%1$tz %4$s %5$s%6$s%n";

  @Spec CommandSpec spec;

  @Option(
      names = "--data",
      required = true,
      paramLabel = "DIR",
      description = "The database's folder, made if need be.")
  Path data;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "0 takes any free port. Default: ${DEFAULT-VALUE}.")
  int port = Location.DEFAULT_PORT;

  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      description = "Where to listen. Default: loopback only.")
  InetAddress bind = InetAddress.getLoopbackAddress();

  @Option(
      names = "--setup-token-file",
      paramLabel = "FILE",
      description =
          "Holds the token that create=true must bring. Default: a random one, unless on loopback.")
  @Nullable Path setupTokenFile;

  @Option(
      names = "--stall-timeout",
      paramLabel = "SECONDS",
      description =
          "Roll back an idle transaction once it has kept others waiting for so long. 0 is never."
              + " Default: ${DEFAULT-VALUE}.")
  int stallSeconds = (int) Settings.DEFAULT_STALL_TIMEOUT.toSeconds();

  @Mixin EngineOptions engineOptions;

  @Mixin ClusterOptions clusterOptions;

  @Mixin MonitorOptions monitorOptions;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Write all that the host sees of the engine to this file.")
  @Nullable Path traceFile;

  @Override
  public Integer call() throws IOException {
    Range.check(spec, "--port", port, 0, MAX_PORT);
    Range.check(spec, "--stall-timeout", stallSeconds, 0, Integer.MAX_VALUE);
    clusterOptions.check();
    monitorOptions.check();
    System.getProperties().putIfAbsent("java.util.logging.SimpleFormatter.format", LOG_FORMAT);
    EngineOptions.Choice engine = engineOptions.choose();
    Optional<SetupToken> token = SetupToken.required(bind, Optional.ofNullable(setupTokenFile));
    var options =
        new Engine.Options(
            engine.backend(), engine.memoryBytes(), engine.isa(), token.map(SetupToken::digest));
    PrintWriter out = spec.commandLine().getOut();
    var stop = new StopSignal();
    // The folder is locked first, so that a second server cannot empty the first one's trace.
    try (stop;
        FolderStore files = FolderStore.open(data);
        TraceFile trace = traceFile == null ? null : new TraceFile(traceFile);
        Cluster cluster = clusterOptions.connect(options, Optional.ofNullable(trace));
        Server server =
            new Server(
                files, settings(engine.threads(), options, trace), Optional.ofNullable(cluster));
        Listener listener =
            new Listener(server, new InetSocketAddress(bind, port), engine.connections());
        MonitorPort monitor = monitorOptions.open(listener.monitored())) {
      out.println(engine.backend().protection());
      if (cluster != null) {
        out.println("The cluster has " + cluster.cores() + " cores");
      }
      if (token.isPresent()) {
        token.get().adviceFor(files).ifPresent(out::println);
      }
      if (monitor != null) {
        out.println(
            "Metrics are on "
                + monitorOptions.address().getHostAddress()
                + " port "
                + monitor.port());
      }
      out.println(
          "Listening on " + bind.getHostAddress() + " port " + listener.address().getPort());
      stop.await();
      out.println("Stopping");
    }
    out.println("Stopped");
    return CommandLine.ExitCode.OK;
  }

  private Settings settings(int threads, Engine.Options options, @Nullable TraceFile trace) {
    return new Settings(
        threads, options, Duration.ofSeconds(stallSeconds), Optional.ofNullable(trace));
  }
}
