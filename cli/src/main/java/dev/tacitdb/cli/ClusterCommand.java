package dev.tacitdb.cli;

import dev.tacitdb.server.cluster.Cluster;
import dev.tacitdb.server.cluster.Loopback;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs a standalone Spark cluster until the process is told to stop. */
@Command(
    name = "cluster",
    description =
        "Run a small Spark cluster on loopback for serve --spark, until SIGTERM or Ctrl-C.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class ClusterCommand implements Callable<Integer> {
  private static final int MAX_WORKERS = 16;
  private static final int MAX_CORES = 64;

  @Spec CommandSpec spec;

  @Option(
      names = "--work",
      required = true,
      paramLabel = "DIR",
      description = "The folder for its logs and shuffle files, made if need be.")
  Path work;

  @Option(names = "--workers", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  int workers = 2;

  @Option(
      names = "--cores",
      paramLabel = "N",
      description = "Of each worker. Default: ${DEFAULT-VALUE}.")
  int cores = 1;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The master's. 0 takes any free port. Default: ${DEFAULT-VALUE}.")
  int port = 7077;

  @Override
  public Integer call() throws IOException {
    var options =
        new Loopback.Options(
            Range.check(spec, "--workers", workers, 1, MAX_WORKERS),
            Range.check(spec, "--cores", cores, 1, MAX_CORES),
            Range.check(spec, "--port", port, 0, ServeCommand.MAX_PORT),
            work);
    PrintWriter out = spec.commandLine().getOut();
    var stop = new StopSignal();
    try (stop;
        Loopback cluster = Cluster.Provider.find().start(options)) {
      out.println("The cluster is at " + cluster.url());
      if (!stop.awaitUnless(cluster.ended())) {
        throw new IOException("The master has ended. See master.log in " + work);
      }
      out.println("Stopping");
    }
    return CommandLine.ExitCode.OK;
  }
}
