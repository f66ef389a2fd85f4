package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A test of one table's text is made before the join, where that changes no answer. */
class EarlyTestsTest extends ConnectedTest {
  @BeforeEach
  void load() throws SQLException {
    run("CREATE TABLE ward (id INT PRIMARY KEY, name TEXT)");
    run("CREATE TABLE bed (id INT PRIMARY KEY, ward INT, state TEXT)");
    run("INSERT INTO ward VALUES (1, '7'), (2, NULL), (3, 'east'), (4, 'unused')");
    run("INSERT INTO bed VALUES (1, 1, 'free'), (2, 2, 'free'), (3, 3, NULL), (4, 9, 'taken')");
  }

  @Test
  void theTestIsBelowTheJoinAndKeepsItsNulls() throws SQLException {
    String query =
        "SELECT b.id, w.name = 'east' OR b.id > 5 FROM bed b JOIN ward w ON w.id = b.ward ORDER BY 1";

    assertThat(rows(query)).containsExactly("1|f", "2|null", "3|t");
    assertThat(String.join("\n", rows("EXPLAIN " + query)))
        .containsSubsequence("Join", "name = $1", "Scan ward");
  }

  @Test
  void aPaddedRowIsTestedAfterTheJoin() throws SQLException {
    assertThat(
            rows(
                "SELECT w.name IS NULL FROM bed b LEFT JOIN ward w ON w.id = b.ward ORDER BY b.id"))
        .containsExactly("f", "t", "f", "t");
  }

  @Test
  void aRowThatTheJoinDropsCannotFail() throws SQLException {
    run("DELETE FROM bed WHERE id = 3");

    assertThat(rows("SELECT w.name::int > 5 FROM bed b JOIN ward w ON w.id = b.ward ORDER BY b.id"))
        .containsExactly("t", "null");
  }
}
