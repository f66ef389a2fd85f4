package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An index is at the latest commit, where a key that is unique for its reader may repeat. */
class NewUniqueKeyTest extends InMemoryTest {
  private static final String FIND = "SELECT id FROM t WHERE email = 'x'";

  @BeforeEach
  void createTable() throws SQLException {
    run(
        "CREATE TABLE t (id INT PRIMARY KEY, email TEXT) WITH (storage = 'indexed')",
        "CREATE INDEX plain ON t (email)",
        "INSERT INTO t VALUES (2, 'x'), (5, 'y')");
  }

  @Test
  void aTransactionThatRemovesRepeatsAndAddsTheKeyFindsTheRowThatIsLeft() throws SQLException {
    run("INSERT INTO t VALUES (1, 'x')", "REINDEX TABLE t");
    run("BEGIN", "DELETE FROM t WHERE id = 1", "CREATE UNIQUE INDEX u ON t (email)");

    assertThat(rows(FIND)).containsExactly("2");
    assertFails("23505", () -> run("INSERT INTO t VALUES (3, 'x')"));
  }

  @Test
  void aSnapshotFromBeforeTheKeyWasDroppedFindsItsRow() throws SQLException {
    run("CREATE UNIQUE INDEX u ON t (email)", "REINDEX TABLE t");
    try (Connection earlier = DriverManager.getConnection(url)) {
      earlier.setAutoCommit(false);
      assertThat(Sql.rows(earlier, FIND)).containsExactly("2");
      run("DROP INDEX u", "INSERT INTO t VALUES (1, 'x')");

      assertThat(Sql.rows(earlier, FIND)).containsExactly("2");
    }
  }

  @Test
  void aKeyThatIsAddedLaterIsStillSoughtInTheIndex() throws SQLException {
    run("REINDEX TABLE t", "CREATE UNIQUE INDEX u ON t (email)");
    run("BEGIN", "DELETE FROM t WHERE id = 5");

    assertThat(String.join("\n", rows("EXPLAIN ANALYZE " + FIND))).contains("by index");
  }
}
