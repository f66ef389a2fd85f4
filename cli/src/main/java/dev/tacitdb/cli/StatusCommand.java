package dev.tacitdb.cli;

import dev.tacitdb.cli.console.Printable;
import dev.tacitdb.driver.url.ConnectionUrl;
import dev.tacitdb.driver.wire.StatusProbe;
import dev.tacitdb.protocol.frame.ServerStatus;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.Properties;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Prints what a server says of itself. It needs no key, and sends no secret. */
@Command(
    name = "status",
    description =
        "Show whether a server is up and its database open. Exits with 1 if it is not up.")
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class StatusCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "URL",
      description = "The server's JDBC URL. Default: ${DEFAULT-VALUE}.")
  String url = "jdbc:tacit://localhost";

  @Override
  public Integer call() throws SQLException {
    ServerStatus status = StatusProbe.ask(ConnectionUrl.parse(url, new Properties()));
    PrintWriter out = spec.commandLine().getOut();
    out.println("State        " + describe(status.state()));
    if (status.details() != null) {
      print(status.details(), out);
    }
    return status.state() == ServerStatus.State.STUCK
        ? CommandLine.ExitCode.SOFTWARE
        : CommandLine.ExitCode.OK;
  }

  private static String describe(ServerStatus.State state) {
    return switch (state) {
      case EMPTY -> "empty: connect with create=true to make the database";
      case LOCKED -> "locked: no client has unlocked the database since the server started";
      case OPEN -> "open";
      case STUCK -> "stuck: the engine does not answer, so restart the server";
    };
  }

  private static void print(ServerStatus.Details details, PrintWriter out) {
    Duration up = Duration.ofSeconds(details.uptimeSeconds());
    out.println("Version      " + Printable.of(details.version()));
    out.println("Back end     " + Printable.of(details.protection()));
    out.printf(
        Locale.ROOT,
        "Up for       %s, %d:%02d:%02d%n",
        Printable.count(up.toDays(), "day"),
        up.toHoursPart(),
        up.toMinutesPart(),
        up.toSecondsPart());
    out.println("Connections  " + details.connections() + " of " + details.maxConnections());
    out.println("Stored       " + Printable.count(details.storedBytes(), "byte"));
    out.println("Spilled      " + Printable.count(details.spilledBytes(), "byte"));
    out.println("File errors  " + details.fileErrors());
    if (details.clusterCores() != null) {
      out.println("Cluster      " + Printable.count(details.clusterCores(), "core"));
    }
  }
}
