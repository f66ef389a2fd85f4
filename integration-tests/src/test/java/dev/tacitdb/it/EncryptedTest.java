package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Encrypted tables answer as their oblivious twins do, alone and mixed with them, in an engine with
 * little memory. In a statement, {@code a#} and {@code b#} are either twin. {@link
 * IndexAnswersTest} has their indexes, writes and restarts.
 */
class EncryptedTest {
  private static final int ROWS = 3000;

  private static TestServer server;
  private static Connection connection;

  @BeforeAll
  static void load(@TempDir Path home) throws IOException, InterruptedException, SQLException {
    server = new TestServer(home, "--enclave-memory", "8m");
    connection = server.connect();
    for (String protection : List.of("oblivious", "encrypted")) {
      var random = new Random(Long.getLong("tacit.seed", 1));
      for (String table : List.of("a_" + protection, "b_" + protection)) {
        Sql.run(
            connection,
            "CREATE TABLE %s (id INT PRIMARY KEY, k BIGINT, t TEXT, v INT) WITH (protection = '%s')"
                .formatted(table, protection));
        Sql.batch(
            connection,
            "INSERT INTO " + table + " VALUES (?, ?, ?, ?)",
            IntStream.range(0, ROWS).mapToObj(id -> row(id, random)));
        Sql.run(
            connection,
            "DELETE FROM " + table + " WHERE v = 7",
            "UPDATE " + table + " SET t = t || '" + "-".repeat(40) + "', id = -id WHERE v = 8");
      }
    }
  }

  @AfterAll
  static void stop() throws SQLException {
    connection.close();
    server.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM a# WHERE t LIKE '%1%' ORDER BY t DESC, k NULLS FIRST, id LIMIT 90 OFFSET 9",
        "SELECT t, count(*), count(DISTINCT k), sum(DISTINCT v), avg(k) FROM a# GROUP BY t",
        "SELECT a.id, b.t FROM a# a JOIN b# b ON a.k = b.id",
        "SELECT a.id, b.id FROM a# a LEFT JOIN b# b ON a.k = b.k AND a.v < b.v",
        "SELECT a.id, b.id FROM a# a FULL JOIN b# b ON a.k = b.k AND a.t = b.t",
        "SELECT id FROM a# a WHERE NOT EXISTS (SELECT 1 FROM b# b WHERE a.k = b.k AND a.t <> b.t)",
        "SELECT id, k IN (SELECT k FROM b# WHERE v < 9) FROM a#",
        "SELECT a.id, b.id FROM a# a JOIN b# b ON a.k < b.k WHERE a.id = 3 AND b.v = 4",
        "SELECT k FROM a# INTERSECT SELECT k FROM b#"
      })
  void aQueryGivesTheSameRows(String query) throws SQLException {
    List<String> expected = Sql.rows(connection, on(query, "oblivious", "oblivious"));

    assertThat(expected).isNotEmpty();
    for (String other : List.of("encrypted", "oblivious")) {
      List<String> rows = Sql.rows(connection, on(query, "encrypted", other));
      assertThat(inOrder(query, rows)).isEqualTo(inOrder(query, expected));
    }
  }

  @Test
  void errorsAreTheSameToo() {
    for (String twin : List.of("oblivious", "encrypted")) {
      String join = "SELECT 1 FROM a# a JOIN b# b ON a.k = b.k AND 1 / (a.v - b.v) > 0";
      Sql.assertFails("22012", () -> Sql.rows(connection, on(join, twin, twin)));
      String scalar = "SELECT (SELECT v FROM b# b WHERE a.k = b.k) FROM a# a";
      Sql.assertFails("21000", () -> Sql.rows(connection, on(scalar, twin, twin)));
    }
  }

  @Test
  void aJoinThatDoesNotFitRunsObliviously() throws SQLException {
    String query = "SELECT count(*), sum(a.id) FROM a# a JOIN b# b ON a.v % 12 = b.v % 12";
    String plain = on(query, "encrypted", "encrypted");

    assertThat(Sql.rows(connection, plain))
        .isEqualTo(Sql.rows(connection, on(query, "oblivious", "oblivious")));
    assertThat(analysis(plain)).contains("oblivious for want of memory");
  }

  @Test
  void eachOperatorNamesItsMethod() throws SQLException {
    String query = "SELECT max(b.t) FROM a# a JOIN b# b ON a.k = b.k WHERE a.id = 2 GROUP BY b.v";

    assertThat(analysis(on(query, "encrypted", "encrypted")))
        .contains("plain index", "plain merge", "hash join", "hash grouping");
  }

  @Test
  void aUserAndAPaddedSessionGetTheSameRows() throws SQLException {
    String query = "SELECT t, min(id) FROM a_encrypted WHERE v > 5 GROUP BY t ORDER BY t";
    var analyst = new Analyst("ann", "a long password");
    Sql.run(connection, analyst.creation(), "GRANT SELECT ON a_encrypted TO ann");
    try (Connection user = analyst.connect(server);
        Connection padded = server.connect("mode=padded")) {
      assertThat(Sql.rows(user, query))
          .isEqualTo(Sql.rows(padded, query))
          .isEqualTo(Sql.rows(connection, query.replace("encrypted", "oblivious")));
      Sql.assertFails("42501", () -> Sql.rows(user, "SELECT * FROM b_encrypted"));
    }
  }

  private static String analysis(String query) throws SQLException {
    return String.join("\n", Sql.rows(connection, "EXPLAIN ANALYZE " + query));
  }

  private static List<String> inOrder(String query, List<String> rows) {
    return query.contains("ORDER BY") ? rows : rows.stream().sorted().toList();
  }

  private static String on(String query, String a, String b) {
    return query.replace("a#", "a_" + a).replace("b#", "b_" + b);
  }

  private static List<Object> row(int id, Random random) {
    List<Object> row =
        Arrays.asList(
            id, random.nextLong(-50, ROWS / 2), "é" + random.nextInt(200), random.nextInt(100));
    if (id > 3 && random.nextInt(4) == 0) {
      row.set(random.nextInt(1, row.size()), null);
    }
    return row;
  }
}
