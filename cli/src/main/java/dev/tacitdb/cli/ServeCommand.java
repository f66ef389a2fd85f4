package dev.tacitdb.cli;

import dev.tacitdb.driver.url.Location;
import dev.tacitdb.enclave.Engine;
import dev.tacitdb.server.Server;
import dev.tacitdb.server.Settings;
import dev.tacitdb.server.TraceFile;
import dev.tacitdb.server.files.FolderStore;
import dev.tacitdb.server.network.Listener;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Runs a server until the process is told to stop. */
@Command(
    name = "serve",
    description = "Serve one database, until SIGTERM or Ctrl-C.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class ServeCommand implements Callable<Integer> {
  private static final int MAX_THREADS = 1024;
  private static final int MAX_PORT = 0xFFFF;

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

  @Option(names = "--max-connections", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  int maxConnections = Listener.DEFAULT_MAX_CONNECTIONS;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads that work on a statement. Default: one a core.")
  int threads = Settings.defaults().threads();

  @Option(
      names = "--isa",
      paramLabel = "NAME",
      description = "Kernels to run: best (default), portable, avx2 or avx512.")
  Engine.Isa isa = Engine.Isa.BEST;

  @Option(
      names = "--enclave-memory",
      paramLabel = "SIZE",
      converter = MemorySize.class,
      description = "The engine's memory budget, such as 96m. Default: 2g.")
  long memoryBytes = Settings.DEFAULT_MEMORY_BYTES;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Write all that the host sees of the engine to this file.")
  @Nullable Path traceFile;

  @Override
  public Integer call() throws IOException {
    checkRange("--port", port, 0, MAX_PORT);
    checkRange("--threads", threads, 1, MAX_THREADS);
    checkRange("--max-connections", maxConnections, 1, Integer.MAX_VALUE);
    PrintWriter out = spec.commandLine().getOut();
    var stop = new StopSignal();
    // The folder is locked first, so that a second server cannot empty the first one's trace.
    try (stop;
        FolderStore files = FolderStore.open(data);
        TraceFile trace = traceFile == null ? null : new TraceFile(traceFile);
        Server server =
            new Server(
                files,
                new Settings(
                    threads, new Engine.Options(memoryBytes, isa), Optional.ofNullable(trace)));
        Listener listener =
            new Listener(server, new InetSocketAddress(bind, port), maxConnections)) {
      out.println("The native back end protects the files and the wire, and not from this host.");
      out.println(
          "Listening on " + bind.getHostAddress() + " port " + listener.address().getPort());
      stop.await();
      out.println("Stopping");
    }
    return CommandLine.ExitCode.OK;
  }

  private void checkRange(String option, int value, int least, int most) {
    if (value < least || value > most) {
      throw new ParameterException(
          spec.commandLine(), "%s must be from %d to %d".formatted(option, least, most));
    }
  }
}
