package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A server that holds one world, and the trace that its host sees. */
final class TracedWorld implements AutoCloseable {
  private final World world;
  private final Path traceFile;
  private final TestServer server;
  private final List<Connection> idle = new ArrayList<>();
  private Connection connection;
  private String properties = "mode=oblivious";
  private int charsRead;

  /**
   * What one step looked like from each side.
   *
   * @param application the rows, the update count or the SQLSTATE
   */
  record Views(String application, List<String> host) {}

  @FunctionalInterface
  interface Action {
    Object perform(World world, Connection connection) throws SQLException;
  }

  /** With so little memory that it spills. */
  TracedWorld(World world, Path home) throws IOException, InterruptedException, SQLException {
    this(world, home, "4m");
  }

  TracedWorld(World world, Path home, String memory)
      throws IOException, InterruptedException, SQLException {
    this(world, home, memory, List.of());
  }

  TracedWorld(World world, Path home, String memory, List<String> further)
      throws IOException, InterruptedException, SQLException {
    this.world = world;
    traceFile = home.resolve("trace.txt");
    var options = new ArrayList<>(further);
    options.addAll(
        List.of("--threads", "1", "--enclave-memory", memory, "--trace", traceFile.toString()));
    server = new TestServer(home, options.toArray(String[]::new));
    connection = server.connect();
  }

  TestServer server() {
    return server;
  }

  static Action sql(String template) {
    return (world, connection) -> {
      try (Statement statement = connection.createStatement()) {
        return statement.execute(world.fill(template))
            ? Sql.rows(statement.getResultSet())
            : statement.getUpdateCount();
      }
    };
  }

  /** The host's view has every line since the last call. */
  Views watch(Action action) throws IOException, SQLException {
    String outcome;
    try {
      outcome = String.valueOf(action.perform(world, connection));
    } catch (SQLException e) {
      outcome = "ERROR " + e.getSQLState() + " " + e.getMessage();
    }
    // The engine answers a ping only after all that it does for the statement.
    assertThat(connection.isValid(0)).isTrue();
    String trace = Files.readString(traceFile);
    List<String> lines = trace.substring(charsRead).lines().toList();
    charsRead = trace.length();
    return new Views(outcome, lines);
  }

  /**
   * Watches the action in both worlds, whose hosts must see the same. This world's view is first.
   */
  List<Views> assertLooksLike(TracedWorld other, Action action) throws IOException, SQLException {
    Views own = watch(action);
    Views others = other.watch(action);
    assertThat(own.host())
        .as("the host's trace")
        .isNotEmpty()
        .containsExactlyElementsOf(others.host());
    return List.of(own, others);
  }

  void crashAndRestart() throws IOException, InterruptedException, SQLException {
    close();
    server.start();
    charsRead = 0;
    connection = server.connect(properties);
  }

  /** The last connection stays open, since its end would reach the trace at no fixed place. */
  void reconnect(String newProperties) throws SQLException {
    properties = newProperties;
    idle.add(connection);
    connection = server.connect(properties);
  }

  @Override
  public void close() throws SQLException {
    server.close();
    connection.close();
    for (Connection each : idle) {
      each.close();
    }
  }
}
