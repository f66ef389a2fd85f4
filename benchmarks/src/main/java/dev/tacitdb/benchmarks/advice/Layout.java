package dev.tacitdb.benchmarks.advice;

import dev.tacitdb.benchmarks.Folders;
import dev.tacitdb.benchmarks.LocalServer;
import dev.tacitdb.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A server of its own for one layout of the data. */
final class Layout implements AutoCloseable {
  private final LocalServer server;
  private final Connection connection;

  Layout(Path loaded, Path home) throws IOException, SQLException {
    Folders.copy(loaded, home);
    server = new LocalServer(home, "3g");
    connection = server.connect();
  }

  Connection connection() {
    return connection;
  }

  long storedBytes() throws IOException {
    return server.storedBytes();
  }

  /** Gives the script that the command printed. */
  String advise(Path file, List<String> flags) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("advise", server.url(), "--workload=" + file, "--apply"));
    arguments.addAll(flags);
    var out = new StringWriter();
    var err = new StringWriter();
    if (Main.run(new PrintWriter(out), new PrintWriter(err), arguments.toArray(String[]::new))
        != 0) {
      throw new IOException(err.toString());
    }
    return out.toString();
  }

  @Override
  public void close() throws SQLException {
    server.close();
    connection.close();
  }
}
