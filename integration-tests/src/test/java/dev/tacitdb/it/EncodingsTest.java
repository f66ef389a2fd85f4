package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an encoding allows and refuses, and what EXPLAIN says of it. */
class EncodingsTest extends InMemoryTest {
  @BeforeEach
  void load() throws SQLException {
    run(
        """
        CREATE TABLE t (id INT ENCODING ED1 PRIMARY KEY, open TEXT ENCODING ED1 UNIQUE,
          name VARCHAR(12) DEFAULT 'x' ENCODING ED5(3), n INT ENCODING ED9, free INT,
          twice INT GENERATED ALWAYS AS (n * 2) STORED) WITH (protection = 'encrypted')
        """,
        "INSERT INTO t VALUES (1, 'a', 'Jo', 5, 0), (2, 'b', 'Joan', 5, 0), (3, NULL, NULL, 6, 1)",
        "CREATE TABLE secret (id INT PRIMARY KEY, name TEXT)",
        "INSERT INTO secret VALUES (7, 'Joan')",
        "VACUUM");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CREATE TABLE u (c TEXT ENCODING ED9)          | 42P16 | shows the host which rows match
          ALTER TABLE secret ALTER name SET ENCODING ED1 | 42P16 | is oblivious
          ALTER TABLE t SET (protection = 'oblivious')   | 42P16 | is oblivious
          ALTER TABLE t ALTER id SET ENCODING ED2        | 42P16 | t_pkey
          CREATE INDEX ON t (free, name)                 | 42P16 | Only ED1
          ALTER TABLE t ADD UNIQUE (n)                   | 42P16 | Only ED1
          CREATE INDEX ON t (twice)                      | 42P16 | Only ED1
          ALTER TABLE t ADD c INT ENCODING ED10          | 42704 | ED1 to ED9
          ALTER TABLE t ADD c INT ENCODING ED7(5)        | 22023 | largest bucket
          ALTER TABLE t ADD c INT ENCODING ED4(0)        | 22023 | largest bucket
          ALTER TABLE t ADD c INT ENCODING ED1 ENCODING ED2 | 42601 | more than one
          ALTER TABLE t ADD c INTERVAL ENCODING ED1      | 0A000 | INTERVAL
          """)
  void aRefusalGivesItsReason(String ddl, String state, String reason) {
    Sql.assertFails(state, () -> run(ddl)).hasMessageContaining(reason);
  }

  @Test
  void aKeyThatHidesNothingIsSoughtAndEnforced() throws SQLException {
    assertThat(rows("SELECT name FROM t WHERE id = 2")).containsExactly("Joan");
    assertThat(rows("SELECT id FROM t WHERE open = 'a'")).containsExactly("1");
    assertThat(rows("SELECT /*+ NoPlain */ n FROM t WHERE id BETWEEN 2 AND 9"))
        .containsExactly("5", "6");
    Sql.assertFails("23505", () -> run("INSERT INTO t (id) VALUES (3)"));
    Sql.assertFails("23505", () -> run("UPDATE t SET open = 'b' WHERE id = 1"));
  }

  @Test
  void aTableMayHaveNothingButItsEncodedKey() throws SQLException {
    run(
        "CREATE TABLE k (id INT PRIMARY KEY ENCODING ED1) WITH (protection = 'encrypted')",
        "INSERT INTO k VALUES (4), (2)",
        "VACUUM k");

    assertThat(rows("SELECT id FROM k")).containsExactly("2", "4");
  }

  @Test
  void encodingsOutlastOtherChangesAndCanBeTakenAway() throws SQLException {
    run("ALTER TABLE t DROP open, ALTER name TYPE TEXT", "ALTER TABLE t RENAME name TO who");
    assertThat(plan("SELECT id FROM t WHERE who = 'Jo'")).contains("who is ED5(3)");

    run(
        "ALTER TABLE t ALTER id DROP ENCODING, ALTER who SET ENCODING NONE, ALTER n DROP ENCODING,"
            + " SET (protection = 'oblivious')");
    assertThat(rows("SELECT * FROM t WHERE who LIKE 'Joa%'")).containsExactly("2|Joan|5|0|10");
  }

  @ParameterizedTest
  @ValueSource(strings = {"= 'Jo'", "IN ('Jo', 'Al')", "> 'A'", "BETWEEN 'A' AND 'K'", "LIKE 'J%'"})
  void explainStatesWhatASearchShows(String test) throws SQLException {
    assertThat(plan("ANALYZE SELECT id FROM t WHERE name " + test))
        .contains("Search of t by (name)", "dictionary search", "but not where it starts")
        .contains("a bucket of at most 3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM t ORDER BY name",
        "SELECT id FROM t ORDER BY twice",
        "SELECT count(*) FROM t GROUP BY upper(name)",
        "SELECT count(DISTINCT n) FROM t",
        "SELECT a.id FROM t a JOIN t b ON a.n = b.id",
        "SELECT a.id FROM t a JOIN t b ON a.free = b.free AND a.n < b.n",
        "SELECT max(n) FROM t GROUP BY free ORDER BY 1",
        "SELECT rank() OVER (ORDER BY n) FROM t",
        "SELECT name FROM t UNION SELECT open FROM t"
      })
  void anOperatorThatWouldShowWhatIsHiddenIsOblivious(String query) throws SQLException {
    String unveiled = query.replaceAll("\\bname\\b", "open").replaceAll("\\b(n|twice)\\b", "free");

    assertThat(lastOperator(query)).contains("the engine, obliviously");
    assertThat(lastOperator(unveiled)).contains("not obliviously");
  }

  @Test
  void aPaddedSessionAndAnObliviousTableSearchNoDictionary() throws SQLException {
    String join = "SELECT t.id FROM secret s JOIN t ON t.name = s.name WHERE s.name = 'Joan'";
    assertThat(rows(join)).containsExactly("2");
    assertThat(plan("ANALYZE " + join)).doesNotContain("dictionary search");
    try (Connection padded = DriverManager.getConnection(url + "?mode=padded")) {
      assertThat(Sql.rows(padded, "EXPLAIN ANALYZE SELECT id FROM t WHERE n = 6").toString())
          .contains("Scan t")
          .doesNotContain("dictionary", "ENCRYPTED_ACCESS");
    }
  }

  @Test
  void aTransactionFromBeforeAnEncodingCannotShowWhatItHides() throws SQLException {
    try (Connection earlier = DriverManager.getConnection(url)) {
      earlier.setAutoCommit(false);
      assertThat(Sql.rows(earlier, "SELECT count(*) FROM t")).containsExactly("3");
      run("ALTER TABLE t ALTER free SET ENCODING ED3");

      Sql.assertFails("40001", () -> Sql.rows(earlier, "SELECT id FROM t ORDER BY free"));
    }
  }

  private String plan(String query) throws SQLException {
    return String.join(" ", rows("EXPLAIN " + query)).replaceAll("\\s+", " ");
  }

  /** The one below the reply. */
  private String lastOperator(String query) throws SQLException {
    String[] places = rows("EXPLAIN (FORMAT JSON) " + query).get(0).split("\"runsIn\"", -1);
    return places[places.length - 2].lines().findFirst().orElseThrow();
  }
}
