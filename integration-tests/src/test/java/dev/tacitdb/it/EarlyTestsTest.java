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
    String query = countsBy("w.name = 'east'", "JOIN");

    assertThat(rows(query)).containsExactly("f|1", "t|1", "null|1");
    assertThat(String.join("\n", rows("EXPLAIN " + query)))
        .containsSubsequence("Inner join", "Project: ward.id, ward.name = $", "Scan ward");
  }

  @Test
  void aPaddedRowIsTestedAfterTheJoin() throws SQLException {
    assertThat(rows(countsBy("w.name IS NULL", "LEFT JOIN"))).containsExactly("f|2", "t|2");
  }

  @Test
  void aRowThatTheJoinDropsCannotFail() throws SQLException {
    run("DELETE FROM bed WHERE id = 3");

    assertThat(rows(countsBy("w.name::int > 5", "JOIN"))).containsExactly("t|1", "null|1");
  }

  private static String countsBy(String test, String join) {
    return "SELECT %s, count(*) FROM bed b %s ward w ON w.id = b.ward GROUP BY 1 ORDER BY 1"
        .formatted(test, join);
  }
}
