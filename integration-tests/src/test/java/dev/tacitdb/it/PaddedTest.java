package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Padded mode's bounds, capacities, and the owner's demand for the mode. */
class PaddedTest extends ConnectedTest {
  private static final String LONG = "x".repeat(50);

  private Connection padded;

  @BeforeEach
  void connectPadded() throws SQLException {
    padded = server.connect("mode=padded&maxResultRows=5&maxJoinRows=20");
  }

  @AfterEach
  void disconnectPadded() throws SQLException {
    padded.close();
  }

  @Test
  void aBoundIsMetOrNamedAndNeverCuts() throws SQLException {
    run("CREATE TABLE t (id INT PRIMARY KEY, k INT)");
    Sql.batch(padded, "INSERT INTO t VALUES (?, 0)", IntStream.range(0, 100).mapToObj(List::of));

    assertThat(Sql.rows(padded, "SELECT id FROM t WHERE id < 5")).hasSize(5);
    assertThat(Sql.rows(padded, "SELECT id FROM t ORDER BY id DESC LIMIT 1")).containsExactly("99");
    assertThat(Sql.rows(padded, "SELECT count(*) FROM t WHERE id < 50")).containsExactly("50");
    for (String statement :
        List.of(
            "SELECT id FROM t WHERE id < 6",
            "SELECT id FROM t LIMIT 6",
            "UPDATE t SET k = 1",
            "DELETE FROM t WHERE id > 93",
            "INSERT INTO t SELECT id + 100, k FROM t")) {
      assertRefused("54000", padded, statement, "maxResultRows = 5");
    }
    String pairs = "SELECT count(*) FROM t a JOIN t b ON a.k = b.k WHERE a.id < 4 AND b.id < ";
    assertThat(Sql.rows(padded, pairs + 5)).containsExactly("20");
    assertRefused("54000", padded, pairs + 6, "maxJoinRows = 20");
    assertThat(rows("SELECT count(*), sum(k) FROM t")).containsExactly("100|0");
  }

  @Test
  void textGrowsByConstantsAndCopiesButNotByComputing() throws SQLException {
    Sql.run(
        padded,
        "CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR(1000))",
        "CREATE TABLE copy (s TEXT, d TEXT DEFAULT '" + LONG + "')",
        "INSERT INTO t VALUES (1, 'sixteen bytes...')",
        "UPDATE t SET s = s || s");
    assertRefused("54000", padded, "UPDATE t SET s = s || '!'", "\"s\" of table \"t\"");

    Sql.run(
        padded,
        "UPDATE t SET s = '" + LONG + "' WHERE false",
        "UPDATE t SET s = CASE WHEN id = 1 THEN s || '!' ELSE s END",
        "INSERT INTO copy (s) SELECT max(b.s) FROM t a JOIN t b ON a.id = b.id");
    assertThat(rows("SELECT length(s), length(d) FROM copy")).containsExactly("33|50");
    assertRefused("54000", padded, "UPDATE t SET s = s || s", "widen");
  }

  @Test
  void aCapacityHoldsInEveryModeAndCanBeChanged() throws SQLException {
    run("CREATE TABLE t (a INT) WITH (capacity = 3)", "INSERT INTO t VALUES (1), (2), (3)");
    for (Connection each : List.of(connection, padded)) {
      assertRefused("54000", each, "INSERT INTO t VALUES (4)", "capacity = 3: \"t\"");
    }
    assertRefused("54000", connection, "ALTER TABLE t SET (capacity = 2)", "capacity = 2");
    assertRefused(
        "54000", connection, "CREATE TABLE u (a TEXT) WITH (capacity = 268435456)", "GiB");

    run("BEGIN", "DELETE FROM t WHERE a = 1", "ALTER TABLE t SET (capacity = 2)", "ROLLBACK");
    run("BEGIN", "DELETE FROM t WHERE a = 2", "ALTER TABLE t SET (capacity = 4)");
    run("INSERT INTO t VALUES (4), (5)", "COMMIT");
    assertRefused("54000", padded, "INSERT INTO t VALUES (6)", "capacity = 4");
    run("ALTER TABLE t RESET (capacity)", "INSERT INTO t VALUES (6)");
    assertThat(rows("SELECT a FROM t")).containsExactly("1", "3", "4", "5", "6");
  }

  @Test
  void vacuumPassesOverOrRefusesATableWithoutACapacity() throws SQLException {
    run("CREATE TABLE t (a INT)", "CREATE TABLE guarded (a INT) WITH (mode = 'padded')", "VACUUM");
    Sql.run(padded, "VACUUM");

    assertRefused("55000", padded, "VACUUM t", "capacity");
    assertRefused("42501", connection, "VACUUM guarded", "capacity");
  }

  @Test
  void aTableRequiresTheModeOfAllThatReachesIt() throws SQLException {
    Sql.run(
        padded,
        "CREATE TABLE top (id INT PRIMARY KEY, note INT)",
        "CREATE TABLE middle (id INT PRIMARY KEY REFERENCES top ON DELETE CASCADE)",
        """
        CREATE TABLE secret (id SERIAL PRIMARY KEY, middle INT REFERENCES middle ON DELETE CASCADE)
          WITH (mode = 'padded')
        """,
        "CREATE TABLE child (secret INT REFERENCES secret)",
        "CREATE TABLE sharer (id INT DEFAULT nextval('secret_id_seq'))");

    for (String statement :
        List.of(
            "SELECT count(*) FROM secret",
            "SELECT * FROM top WHERE id IN (SELECT id FROM secret)",
            "INSERT INTO secret DEFAULT VALUES",
            "INSERT INTO child VALUES (1)",
            "DELETE FROM top",
            "UPDATE middle SET id = id",
            "SELECT nextval('secret_id_seq')",
            "INSERT INTO sharer DEFAULT VALUES")) {
      assertRefused("42501", connection, statement, "\"secret\". Connect again with mode=padded");
      Sql.run(padded, statement);
    }
    run("INSERT INTO top VALUES (1)", "UPDATE top SET note = 1", "SELECT * FROM child");
    run("ALTER TABLE secret RESET (mode)");
    assertThat(rows("SELECT id FROM secret")).containsExactly("1");
  }

  @Test
  void aUserCanBeRequiredToPad() throws SQLException {
    run("CREATE TABLE t (a INT)", "CREATE USER ann PASSWORD 'pw'", "GRANT SELECT ON t TO ann");
    String url = server.url("user=ann&password=pw");
    try (Connection ann = DriverManager.getConnection(url);
        Connection paddedAnn = DriverManager.getConnection(url + "&mode=padded")) {
      for (String lifting : List.of("RESET mode", "SET mode TO DEFAULT", "SET mode = oblivious")) {
        run("ALTER USER ann SET mode = 'padded'");
        assertRefused("42501", ann, "SELECT * FROM t", "mode=padded");
        assertRefused("42501", paddedAnn, "ALTER USER ann " + lifting, "owner");
        assertThat(Sql.rows(paddedAnn, "SELECT count(*) FROM t")).containsExactly("0");
        run("ALTER USER ann " + lifting);
        assertThat(Sql.rows(ann, "SELECT count(*) FROM t")).containsExactly("0");
      }
    }
    assertRefused("42704", connection, "ALTER USER nobody SET mode = 'padded'", "nobody");
    assertRefused("22023", connection, "ALTER USER ann SET mode = 'fast'", "'padded'");
    assertRefused("0A000", connection, "ALTER USER CURRENT_USER SET mode = 'padded'", "URL");
  }

  private static void assertRefused(String state, Connection by, String statement, String words) {
    assertFails(state, () -> Sql.run(by, statement)).hasMessageContaining(words);
  }
}
