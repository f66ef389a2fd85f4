package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.protocol.frame.Frame;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CancelTest {
  private static final String EMBEDDED = "jdbc:tacit:mem:cancel";
  private static final String ENDLESS =
      "SELECT count(*) FROM big a, big b WHERE (a.id + b.id) % 7 = 3";
  private static TestServer server;

  private final ScheduledExecutorService otherThread = Executors.newSingleThreadScheduledExecutor();

  @BeforeAll
  static void fill(@TempDir Path home) throws Exception {
    server = new TestServer(home, "--stall-timeout", "0");
    for (String url : urls()) {
      try (Connection connection = DriverManager.getConnection(url)) {
        Sql.run(connection, "CREATE TABLE big (id INTEGER)", "CREATE TABLE small (id INTEGER)");
        Sql.batch(
            connection,
            "INSERT INTO big VALUES (?)",
            IntStream.range(0, 200_000).mapToObj(List::of));
      }
    }
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @AfterEach
  void stopCanceling() {
    otherThread.shutdownNow();
  }

  static List<String> urls() {
    return List.of(server.url(), EMBEDDED);
  }

  @ParameterizedTest
  @MethodSource("urls")
  void aCancelStopsTheEngineAndKeepsTheConnection(String url) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url)) {
      Statement statement = connection.createStatement();
      Sql.run(connection, "EXPLAIN " + ENDLESS);
      keepCanceling(statement, 100);

      assertFails("57014", () -> statement.executeQuery(ENDLESS))
          .isNotInstanceOf(SQLTimeoutException.class);
      assertThat(Sql.rows(connection, "SELECT count(*) FROM big")).containsExactly("200000");
    }
  }

  @Test
  void aTimeoutEndsAWaitForALockAndFailsTheTransaction() throws SQLException {
    try (Connection holder = server.connect();
        Connection waiter = server.connect()) {
      Sql.run(holder, "BEGIN", "INSERT INTO small VALUES (1)");
      waiter.setAutoCommit(false);
      Statement statement = waiter.createStatement();
      statement.setQueryTimeout(1);

      assertFails("57014", () -> statement.execute("INSERT INTO small VALUES (1)"))
          .isInstanceOf(SQLTimeoutException.class);
      assertFails("25P02", () -> Sql.run(waiter, "SELECT 1"));
      waiter.rollback();
      assertThat(Sql.rows(waiter, "SELECT id FROM small WHERE id = 1")).isEmpty();
    }
  }

  @Test
  void anotherClientsCancelsLeaveAWaitingStatementAlone() throws Exception {
    try (Connection holder = server.connect();
        Connection waiter = server.connect();
        Socket other = server.openSocket()) {
      Sql.run(holder, "BEGIN", "INSERT INTO small VALUES (3)");
      Future<Integer> insert =
          otherThread.submit(
              () -> waiter.createStatement().executeUpdate("INSERT INTO small VALUES (3)"));
      for (int sent = 0; sent < 20; sent++) {
        other.getOutputStream().write(Frame.cancel().encode());
        Thread.sleep(15);
      }
      Sql.run(holder, "ROLLBACK");

      assertThat(insert.get()).isEqualTo(1);
    }
  }

  @Test
  void statementTimeoutAlsoStopsTheDriversPartOfAQuery() throws SQLException {
    try (Connection connection = DriverManager.getConnection(EMBEDDED)) {
      Sql.run(connection, "SET statement_timeout = '300ms'");

      for (String query :
          List.of(
              ENDLESS,
              "WITH r AS (SELECT id FROM big WHERE id < 60000 AND id::text ~ '^[0-9]+$')"
                  + " SELECT count(*) FROM r a, r b WHERE a.id + b.id = 7")) {
        assertFails("57014", () -> Sql.run(connection, query));
      }
      Sql.run(connection, "RESET statement_timeout");
      assertThat(Sql.rows(connection, "SELECT count(*) FROM big")).containsExactly("200000");
    }
  }

  /** Each write either fails and is undone, or succeeds and is kept. */
  @ParameterizedTest
  @MethodSource("urls")
  void cancelsThatRaceWithOneStatementReachNoOther(String url) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url)) {
      Statement victim = connection.createStatement();
      keepCanceling(victim, 2);
      int written = 0;
      for (int round = 0; round < 40; round++) {
        try {
          written += victim.executeUpdate("INSERT INTO small VALUES (2)");
        } catch (SQLException e) {
          assertThat(e.getSQLState()).isEqualTo("57014");
        }
        assertThat(
                Sql.rows(
                    connection,
                    "SELECT count(*) FROM small WHERE id = 2 AND EXISTS (SELECT 1 FROM big WHERE id % 3 = 1)"))
            .containsExactly("" + written);
      }
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It runs until the test ends.
  private void keepCanceling(Statement statement, int everyMillis) {
    otherThread.scheduleWithFixedDelay(
        () -> {
          try {
            statement.cancel();
          } catch (SQLException e) {
            throw new AssertionError(e);
          }
        },
        everyMillis,
        everyMillis,
        TimeUnit.MILLISECONDS);
  }
}
