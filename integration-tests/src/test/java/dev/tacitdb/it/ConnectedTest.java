package dev.tacitdb.it;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a connection to an empty database, on a server that its class shares. */
abstract class ConnectedTest {
  static TestServer server;

  Connection connection;

  @BeforeAll
  static void startServer(@TempDir Path home) throws IOException, InterruptedException {
    server = new TestServer(home);
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @BeforeEach
  void connect() throws SQLException {
    connection = server.connect();
    for (String table :
        Sql.rows(
            connection.getMetaData().getTables(null, null, "%", new String[] {"TABLE"}),
            "TABLE_NAME")) {
      run("DROP TABLE \"" + table + "\" CASCADE");
    }
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  final void run(String... statements) throws SQLException {
    Sql.run(connection, statements);
  }

  final List<String> rows(String query) throws SQLException {
    return Sql.rows(connection, query);
  }
}
