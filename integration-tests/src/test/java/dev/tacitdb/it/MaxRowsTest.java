package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MaxRowsTest extends InMemoryTest {
  @BeforeEach
  void fill() throws SQLException {
    run("CREATE TABLE t (id INTEGER PRIMARY KEY, a INTEGER)", "CREATE INDEX ON t (a)");
    Sql.batch(
        connection,
        "INSERT INTO t VALUES (?, ?)",
        IntStream.range(0, 3000).mapToObj(id -> List.of(id, id * 7919 % 31)));
  }

  /** The engine checks that bound, so it must know of the maximum. */
  @Test
  void theMaximumReachesTheEngine() throws SQLException {
    try (Connection padded = DriverManager.getConnection(url + "?mode=padded&maxResultRows=10")) {
      Statement statement = padded.createStatement();
      assertFails("54000", () -> statement.executeQuery("SELECT id FROM t"));

      statement.setMaxRows(2);
      for (String query :
          List.of(
              "TABLE t",
              "SELECT id FROM t LIMIT 500",
              "SELECT id, id FROM t ORDER BY a OFFSET 5",
              "WITH w AS (SELECT a FROM t) SELECT a FROM w UNION ALL SELECT a FROM w")) {
        assertThat(Sql.rows(statement.executeQuery(query))).as(query).hasSize(2);
      }
    }
  }

  @Test
  void theLowerOfTheMaximumAndTheLimitCountsAndWritesAreWhole() throws SQLException {
    PreparedStatement select =
        connection.prepareStatement("SELECT id FROM t ORDER BY 1 DESC LIMIT ?");
    select.setMaxRows(2);
    select.setInt(1, 1);
    assertThat(Sql.rows(select.executeQuery())).containsExactly("2999");
    select.setInt(1, 9);
    assertThat(Sql.rows(select.executeQuery())).containsExactly("2999", "2998");

    Statement statement = connection.createStatement();
    statement.setMaxRows(2);
    assertThat(Sql.rows(statement.executeQuery("SELECT min(id) FROM t LIMIT 0"))).isEmpty();
    assertThat(Sql.rows(statement.executeQuery("SELECT id FROM t LIMIT 1 + 2"))).hasSize(2);
    assertThat(statement.executeUpdate("DELETE FROM t")).isEqualTo(3000);
  }

  @Test
  void aLongerPageBeginsWithTheShorterOne() throws SQLException {
    for (String query :
        List.of(
            "SELECT * FROM t",
            "SELECT * FROM t ORDER BY a % 2",
            "SELECT * FROM t WHERE a BETWEEN 3 AND 5 AND id % 5 > 0",
            "SELECT x.id, y.id FROM t x JOIN t y ON x.a = y.a WHERE x.id < 9 AND y.id % 2 = 0")) {
      Statement statement = connection.createStatement();
      List<String> shorter = List.of();
      for (int maximum : List.of(1, 5, 40, 200)) {
        statement.setMaxRows(maximum);
        List<String> page = Sql.rows(statement.executeQuery(query));
        assertThat(page).hasSize(maximum);
        assertThat(page.subList(0, shorter.size())).as(query).isEqualTo(shorter);
        shorter = page;
      }
    }
  }
}
