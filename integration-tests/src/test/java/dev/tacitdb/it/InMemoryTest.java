package dev.tacitdb.it;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test an embedded database of its own, which needs no process to be started. */
abstract class InMemoryTest {
  final String url = "jdbc:tacit:mem:" + UUID.randomUUID();
  Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = DriverManager.getConnection(url);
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
