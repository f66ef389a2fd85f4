package dev.tacitdb.it;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test an embedded database of its own, which needs no process to be started. */
abstract class InMemoryTest extends OneConnectionTest {
  final String url = "jdbc:tacit:mem:" + UUID.randomUUID();

  @BeforeEach
  void connect() throws SQLException {
    connection = DriverManager.getConnection(url);
  }
}
