package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * As in PostgreSQL, all the readers of a WITH query see the same rows, wherever each of them runs.
 */
class SharedRowsTest extends InMemoryTest {
  @BeforeEach
  void createTable() throws SQLException {
    run(
        "CREATE TABLE t (id INT PRIMARY KEY, grp INT, label TEXT, x DOUBLE PRECISION)",
        "INSERT INTO t SELECT n, n % 4, 'v' || n, 1e15 / (n * n) FROM generate_series(1, 40) n");
  }

  /** Each gives 4 rows, with a key k and a value v that another run might not give again. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, random() FROM t WHERE id <= 4",
        "SELECT id, x FROM t ORDER BY random() LIMIT 4",
        "SELECT id, x FROM t WHERE label ~ '[0-9]' ORDER BY random() LIMIT 4",
        "SELECT grp, sum(x * random()) FROM t GROUP BY grp",
        "SELECT grp, string_agg(label, ',' ORDER BY random()) FROM t GROUP BY grp",
        "SELECT a.grp, sum(b.id) FROM t a LEFT JOIN t b ON random() < 0.5 GROUP BY a.grp",
        "SELECT id, n FROM (SELECT id, row_number() OVER (ORDER BY random()) n FROM t) w WHERE id < 5",
        "SELECT n, random() FROM (VALUES (1), (2), (3), (4)) v (n)"
      })
  void twoReadersAgree(String query) throws SQLException {
    String with = "WITH c (k, v) AS (" + query + ") SELECT count(*) FROM ";
    for (String readers :
        new String[] {
          "c a JOIN c b ON a.k = b.k AND a.v = b.v WHERE a.k >= 0 AND b.k < 99",
          "c a JOIN c b ON md5(a.v::text || a.k) = md5(b.v::text || b.k)",
          "(SELECT k, v FROM c WHERE md5(k::text) <> '' INTERSECT SELECT k, v FROM c) same",
          "c WHERE k IN (SELECT k FROM c) AND v IN (SELECT v FROM c WHERE k::text ~ '^[0-9]')",
          "c a JOIN t ON t.id = a.k + 1 OR t.id = 1 AND a.k = 40 WHERE a.v = (SELECT max(v) FROM c WHERE k = a.k)"
        }) {
      assertThat(rows(with + readers)).as(readers).containsExactly("4");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT grp, sum(x) FROM t GROUP BY grp",
        "SELECT grp, string_agg(label, ',') FROM t GROUP BY grp",
        "SELECT grp, sum(x) FROM t WHERE label ~ 'v' GROUP BY grp",
        "SELECT grp, row_number() OVER (PARTITION BY grp) FROM t WHERE label ~ 'v'"
      })
  void whatDependsOnOrderReadsItsTableOnceWhateverItsReadersFilter(String query)
      throws SQLException {
    String sql =
        "WITH c (k, v) AS (" + query + ") SELECT a.v, b.k FROM c a, c b WHERE a.k = 1 AND b.k < 3";
    assertThat(rows("EXPLAIN " + sql)).filteredOn(line -> line.contains("] Scan t")).hasSize(1);
  }

  @Test
  void aSampleThatIsReadTwiceIsDrawnInTheEngine() throws SQLException {
    String sql = "WITH c AS (SELECT id FROM t ORDER BY random() LIMIT 3) TABLE c UNION ALL TABLE c";
    assertThat(String.join("\n", rows("EXPLAIN " + sql))).doesNotContain("Fetch");
    assertThat(rows(sql).stream().distinct()).hasSize(3);
  }

  @Test
  void aQueryOfOneRowDrawsOnce() throws SQLException {
    String with = "WITH c AS (SELECT random() r, gen_random_uuid() u) SELECT count(*) ";
    assertThat(rows(with + "FROM c WHERE r = (SELECT r FROM c) AND u = (SELECT u FROM c)"))
        .containsExactly("1");
    assertThat(rows(with + "WHERE (SELECT r FROM c) = (SELECT r FROM c)")).containsExactly("1");
  }

  @Test
  void eachRoundOfARecursionDrawsOnce() throws SQLException {
    assertThat(
            rows(
                """
                WITH RECURSIVE r (n, k) AS (
                  SELECT 1, 40::bigint UNION ALL
                  SELECT n + 1, (SELECT count(*) FROM t WHERE t.x > s.v)
                  FROM (SELECT n, random() v FROM r WHERE n < 3) s)
                SELECT k FROM r"""))
        .containsExactly("40", "40", "40");
  }

  /** The limit of 30 rows has no room for all of the table. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        WITH c AS (SELECT id FROM t ORDER BY id LIMIT 2)
        SELECT t.label FROM c JOIN t USING (id) UNION ALL SELECT md5(id::text) FROM c""",
        """
        WITH c AS (SELECT id FROM t ORDER BY grp LIMIT 4), s AS (SELECT string_agg(label, ',') v FROM t WHERE id < 3)
        SELECT t.id, (SELECT v FROM s), (SELECT length(v) FROM s) FROM c a JOIN c b USING (id) JOIN t USING (id)"""
      })
  void aTableIsJoinedToSharedRowsInTheEngineWhereItCanBe(String sql) throws SQLException {
    try (Connection frugal = DriverManager.getConnection(url + "?maxClientRows=30")) {
      assertThat(Sql.rows(frugal, sql)).hasSize(4);
    }
  }

  @Test
  void columnsThatOnlyALaterReaderNeedsAreThere() throws SQLException {
    String with =
        "WITH c AS (SELECT * FROM t ORDER BY id LIMIT 2), d AS (SELECT a.grp, b.label FROM c a, c b ORDER BY 1, 2 LIMIT 1) ";
    String rest = " FROM d p, d q, c WHERE c.id = 1";
    assertThat(rows(with + "SELECT p.grp || q.label || (c.x > 0)" + rest))
        .containsExactly("1v1true");
    assertThat(
            rows(
                with
                    + "SELECT p.grp || q.label || (c.x > 0)"
                    + rest
                    + " AND md5(p.grp::text) <> md5(q.label)"))
        .containsExactly("1v1true");
  }
}
