package dev.tacitdb.manual;

import dev.tacitdb.benchmarks.LocalPostgres;
import dev.tacitdb.benchmarks.Sql;
import dev.tacitdb.it.TacitProcess;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The other servers that a page may speak of. Each starts when it is needed, on a free port. */
final class Neighbours implements AutoCloseable {
  private static final String USUAL_MASTER = "spark://127.0.0.1:7077";

  private final List<AutoCloseable> running = new ArrayList<>();
  private @Nullable String master;

  void startCluster(List<String> arguments, Path folder) throws IOException, InterruptedException {
    var words = new ArrayList<>(arguments);
    words.addAll(List.of("--port", "0"));
    var process = new TacitProcess(folder, words);
    running.add(process::stop);
    master = process.await(TacitProcess.CLUSTER_READY);
  }

  /** Points the usual master's URL at the page's own cluster. */
  String aimed(String text) {
    if (!text.contains(USUAL_MASTER)) {
      return text;
    }
    if (master == null) {
      throw new AssertionError("The page has started no cluster");
    }
    return text.replace(USUAL_MASTER, master);
  }

  /**
   * Starts a PostgreSQL with the database {@code shop}, and gives the variables that lead to it.
   */
  Map<String, String> startPostgres() throws IOException, SQLException {
    var postgres = new LocalPostgres();
    running.add(postgres);
    String url = postgres.createDatabase();
    URI parts = URI.create(url.substring("jdbc:".length()));
    run(url, "CREATE DATABASE shop");
    run(
        url.replace(parts.getPath() + "?", "/shop?"),
        "CREATE TABLE item (id SERIAL PRIMARY KEY, name TEXT); INSERT INTO item (name) VALUES ('tea')");
    return Map.of(
        "PGHOST", parts.getHost(),
        "PGPORT", Integer.toString(parts.getPort()),
        "PGUSER", "postgres",
        "PGPASSWORD", url.replaceFirst(".*password=", ""));
  }

  @Override
  public void close() throws Exception {
    for (AutoCloseable server : running) {
      server.close();
    }
  }

  private static void run(String url, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url)) {
      Sql.run(connection, sql);
    }
  }
}
