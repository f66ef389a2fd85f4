package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransactionsTest extends ConnectedTest {
  private static final String ALL = "SELECT id FROM t ORDER BY id";

  private Connection other;

  @BeforeEach
  void createTable() throws SQLException {
    run("CREATE TABLE t (id INTEGER PRIMARY KEY)", "INSERT INTO t VALUES (1)");
    other = server.connect();
  }

  @AfterEach
  void closeOther() throws SQLException {
    other.close();
  }

  @Test
  void writesArePrivateUntilCommit() throws SQLException {
    connection.setAutoCommit(false);
    run("INSERT INTO t VALUES (2)", "DELETE FROM t WHERE id = 1");
    assertThat(rows(ALL)).containsExactly("2");
    assertThat(Sql.rows(other, ALL)).containsExactly("1");

    connection.commit();
    assertThat(Sql.rows(other, ALL)).containsExactly("2");
  }

  @Test
  void rollbackUndoesRowsAndTables() throws SQLException {
    connection.setAutoCommit(false);
    run("INSERT INTO t VALUES (2)", "CREATE TABLE u (a INTEGER)", "SELECT a FROM u");
    connection.rollback();

    assertThat(rows(ALL)).containsExactly("1");
    assertFails("42P01", () -> run("SELECT a FROM u"));
  }

  @Test
  void aCommitThatFailsUndoesSettingsAndTables() throws SQLException {
    run("SET application_name = 'before'", "BEGIN", "SET application_name = 'within'");
    run(ALL, "CREATE TABLE u (a INTEGER)", "SELECT a FROM u");
    Sql.run(other, "INSERT INTO t VALUES (2)");
    assertFails("40001", () -> run("COMMIT"));

    assertThat(rows("SHOW application_name")).containsExactly("before");
    assertFails("42P01", () -> run("SELECT a FROM u"));
  }

  @Test
  void preparingAStatementDoesNotStartTheTransactionsClock() throws SQLException {
    connection.setAutoCommit(false);
    try (PreparedStatement later = connection.prepareStatement("SELECT now() >= ?")) {
      later.setObject(1, OffsetDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MICROS));
      assertThat(Sql.rows(later.executeQuery())).containsExactly("t");
    }
  }

  @Test
  void transactionsCanBeWrittenInSql() throws SQLException {
    run(
        "BEGIN",
        "INSERT INTO t VALUES (2)",
        "ROLLBACK",
        "BEGIN",
        "INSERT INTO t VALUES (3)",
        "COMMIT",
        "INSERT INTO t VALUES (4)");

    assertThat(Sql.rows(other, ALL)).containsExactly("1", "3", "4");
  }

  @ParameterizedTest
  @CsvSource({
    "SELECT 1 / (id - 1) FROM t, 22012",
    "SELECT nothing FROM t, 42703",
    "SELEC 1, 42601",
    "INSERT INTO t VALUES (1), 23505",
    "VACUUM, 25001"
  })
  void afterAnErrorATransactionCanOnlyEnd(String sql, String state) throws SQLException {
    run("BEGIN", "INSERT INTO t VALUES (2)");
    assertFails(state, () -> run(sql));
    assertFails("25P02", () -> run(ALL));
    assertFails("25P02", () -> run("SELECT * FROM missing"));

    run("COMMIT");
    assertThat(rows(ALL)).containsExactly("1");
  }

  @Test
  void commitSaysSoWhenItHadToRollBack() throws SQLException {
    connection.setAutoCommit(false);
    run("INSERT INTO t VALUES (2)");
    assertFails("22012", () -> run("SELECT 1 / 0"));

    assertFails("25P02", connection::commit);
    assertThat(rows(ALL)).containsExactly("1");
  }

  @Test
  void turningAutocommitOnCommits() throws SQLException {
    connection.setAutoCommit(false);
    run("INSERT INTO t VALUES (2)");
    connection.setAutoCommit(true);

    assertThat(Sql.rows(other, ALL)).containsExactly("1", "2");
    assertFails("25P01", connection::commit);
  }

  @Test
  void aClientThatVanishesIsRolledBackAndBlocksNobody() throws SQLException {
    run("BEGIN", "INSERT INTO t VALUES (2)");
    connection.abort(Runnable::run);

    Sql.run(other, "INSERT INTO t VALUES (3)");
    assertThat(Sql.rows(other, ALL)).containsExactly("1", "3");
  }

  @Test
  void aTimeoutClosesAConnectionThatWaitsForALock() throws SQLException {
    run("BEGIN", "INSERT INTO t VALUES (2)");
    other.setNetworkTimeout(Runnable::run, 300);

    assertFails("08006", () -> Sql.run(other, "BEGIN", "INSERT INTO t VALUES (3)"));
    assertThat(other.isClosed()).isTrue();
    run("COMMIT");
    assertThat(rows(ALL)).containsExactly("1", "2");
  }

  @Test
  void aReadOnlyConnectionCannotWrite() throws SQLException {
    connection.setReadOnly(true);

    assertFails("25006", () -> run("DELETE FROM t"));
    assertFails("25006", () -> run("DROP TABLE t"));
    assertThat(rows(ALL)).containsExactly("1");
  }

  @Test
  void concurrentIncrementsAreAllKept() throws Exception {
    Callable<Void> increment =
        () -> {
          try (Connection own = server.connect()) {
            Sql.run(
                own,
                Collections.nCopies(10, "UPDATE counter SET n = n + 1").toArray(String[]::new));
          }
          return null;
        };
    run(
        "CREATE TABLE counter (id INTEGER PRIMARY KEY, n INTEGER)",
        "INSERT INTO counter VALUES (1, 0)");

    Concurrently.run(4, increment);
    assertThat(rows("SELECT n FROM counter")).containsExactly("40");
  }
}
