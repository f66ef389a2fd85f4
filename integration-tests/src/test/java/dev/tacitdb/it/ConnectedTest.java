package dev.tacitdb.it;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a connection to an empty database, on a server that its class shares. */
abstract class ConnectedTest extends OneConnectionTest {
  static TestServer server;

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
}
