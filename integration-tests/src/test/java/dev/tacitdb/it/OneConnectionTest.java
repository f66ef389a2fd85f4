package dev.tacitdb.it;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** Holds the connection that a subclass opens before each test. */
abstract class OneConnectionTest {
  Connection connection;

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
