package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.cli.backup.Backups;
import dev.tacitdb.driver.url.ConnectionUrl;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Statements that replace a table's rows, through rollbacks, crashes, restarts and backups. */
class RewriteSurvivalTest {
  /** Some rows are in the base, and some writes only in the log. */
  private static final String SETUP =
      """
      CREATE TABLE t (id SERIAL PRIMARY KEY, name TEXT UNIQUE, n INT);
      INSERT INTO t (name, n) VALUES ('a', 30), ('b', 20), ('c', 0);
      VACUUM;
      DELETE FROM t WHERE id = 3;
      INSERT INTO t (name, n) VALUES ('d', 10);
      UPDATE t SET n = 31 WHERE id = 1""";

  private static final String ALL = "SELECT * FROM t ORDER BY name";
  private static final String LONG = "x".repeat(40);

  @TempDir Path home;

  /** The rows are those after the statements, and the duplicate is refused after them. */
  record Change(String statements, List<String> rows, String duplicate) {
    void applyTo(Connection connection) throws SQLException {
      Sql.run(connection, statements.split(";"));
    }

    void assertHolds(Connection connection) throws SQLException {
      assertThat(Sql.rows(connection, ALL)).isEqualTo(rows);
      assertFails("23505", () -> Sql.run(connection, "INSERT INTO t " + duplicate));
    }
  }

  static Stream<Change> changes() {
    return Stream.of(
        new Change(
            "ALTER TABLE t ADD note TEXT DEFAULT 'new', DROP id, ALTER n TYPE NUMERIC(30,1) USING n / 2.0;"
                + "UPDATE t SET note = '%s' WHERE name = 'b'".formatted(LONG),
            List.of("a|15.5|new", "b|10.0|" + LONG, "d|5.0|new"),
            "(name) VALUES ('d')"),
        new Change(
            "INSERT INTO t VALUES (9, 'e', 5); ALTER TABLE t DROP CONSTRAINT t_pkey, ADD PRIMARY KEY (n);"
                + "DELETE FROM t WHERE n = 20; INSERT INTO t VALUES (1, 'f', 6)",
            List.of("1|a|31", "4|d|10", "9|e|5", "1|f|6"),
            "VALUES (7, 'g', 31)"),
        new Change(
            "INSERT INTO t VALUES (9, 'e', 5); TRUNCATE t RESTART IDENTITY; INSERT INTO t (name) VALUES ('b')",
            List.of("1|b|null"),
            "VALUES (1, 'z', 0)"),
        new Change(
            "CREATE TABLE u AS SELECT name, n + id AS total FROM t WHERE n > 10; DROP TABLE t;"
                + "ALTER TABLE u RENAME TO t; ALTER TABLE t ADD UNIQUE (total); INSERT INTO t VALUES ('z', 1)",
            List.of("a|32", "b|22", "z|1"),
            "VALUES ('y', 22)"));
  }

  @ParameterizedTest
  @MethodSource("changes")
  void aRollbackLeavesNoTraceAndACommitIsInTheLogAndInABackup(Change change) throws Exception {
    var folders = new Folders(home);
    var backups = new Backups(ConnectionUrl.parse(folders.url("data", "trust"), new Properties()));
    folders.run("data", "trust", SETUP.split(";"));
    try (Connection connection = folders.connect("data", "trust")) {
      Sql.run(connection, "BEGIN");
      change.applyTo(connection);
      folders.copy("data", "uncommitted");
      Sql.run(connection, "ROLLBACK", "BEGIN", "SAVEPOINT s");
      change.applyTo(connection);
      Sql.run(connection, "ROLLBACK TO s", "UPDATE t SET n = n", "COMMIT");
      assertUnchanged(connection);
      folders.copy("data", "rolledBack");

      Sql.run(connection, "BEGIN");
      change.applyTo(connection);
      Sql.run(connection, "COMMIT");
      change.assertHolds(connection);
      folders.copy("data", "committed");
      backups.backUpTo(home.resolve("backup"));
    }
    for (String crashed : List.of("uncommitted", "rolledBack")) {
      try (Connection connection = folders.connect(crashed, crashed + ".trust")) {
        assertUnchanged(connection);
        change.applyTo(connection);
      }
    }
    backups.restore(home.resolve("backup"), home.resolve("restored"));
    for (String folder : List.of("data", "committed", "restored", "uncommitted", "rolledBack")) {
      try (Connection connection = folders.connect(folder, folder + ".trust")) {
        change.assertHolds(connection);
      }
    }
  }

  private static void assertUnchanged(Connection connection) throws SQLException {
    assertThat(Sql.rows(connection, ALL)).containsExactly("1|a|31", "2|b|20", "4|d|10");
  }
}
