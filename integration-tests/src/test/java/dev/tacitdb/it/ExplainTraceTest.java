package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What EXPLAIN ANALYZE says was revealed is what the host's trace shows, and was announced. */
class ExplainTraceTest {
  private static final List<String> QUERIES =
      List.of(
          "SELECT id FROM patient WHERE age < 12",
          "SELECT name FROM patient WHERE id = 17",
          "SELECT name FROM patient WHERE id BETWEEN 100 AND 300",
          "/*+ IndexScan(patient) */ SELECT name FROM patient WHERE id > 100 ORDER BY id LIMIT 5",
          "/*+ LargeSelect */ SELECT id FROM patient WHERE age = 1",
          "/*+ NaiveSelect */ SELECT id FROM ward WHERE floor = 1",
          "SELECT age, count(*) FROM patient GROUP BY age",
          "SELECT ward, max(name) FROM patient WHERE age > 50 GROUP BY ward ORDER BY 2 LIMIT 3",
          "SELECT count(*) FROM patient a JOIN patient b ON a.age = b.id % 700 WHERE a.id < 40",
          "SELECT count(*) FROM ward a JOIN ward b ON a.floor < b.floor AND a.id + b.id < 30",
          "SELECT w.id, p.id FROM ward w FULL JOIN patient p ON p.age = w.floor + 95 LIMIT 99",
          "SELECT id FROM ward WHERE id NOT IN (SELECT ward FROM patient WHERE age = 3)",
          "SELECT id FROM patient WHERE age = 1 UNION SELECT floor FROM ward",
          "SELECT d.kind, count(*) FROM drug d JOIN drug e ON d.id = e.kind GROUP BY d.kind",
          "SELECT p.id FROM patient p JOIN drug d ON d.id = p.age WHERE d.kind = 2 ORDER BY 1",
          "SELECT kind FROM drug WHERE id = 5");
  private static final List<String> WRITES =
      List.of(
          "UPDATE patient SET age = age + 1 WHERE age = 99",
          "UPDATE patient SET name = 'x' WHERE id = 4",
          "INSERT INTO patient SELECT id + ? + 5000, 'y', 0, id FROM ward WHERE id = 1",
          "DELETE FROM ward WHERE id = 100 + ?",
          "UPDATE drug SET kind = 0 WHERE kind = 6");

  private static TestServer server;
  private static Path trace;
  private static int nextId;

  private final Set<String> reasons = new HashSet<>();

  @BeforeAll
  static void load(@TempDir Path home) throws Exception {
    trace = home.resolve("trace");
    server = new TestServer(home, "--threads", "1", "--trace", trace.toString());
    try (Connection connection = server.connect()) {
      Sql.run(
          connection,
          "CREATE TABLE ward (id INT PRIMARY KEY, floor INT) WITH (storage = 'linear')",
          "CREATE TABLE drug (id INT PRIMARY KEY, kind INT) WITH (protection = 'encrypted')",
          "CREATE TABLE patient (id INT PRIMARY KEY, name TEXT, age INT,"
              + " ward INT REFERENCES ward ON DELETE CASCADE) WITH (storage = 'indexed')");
      Sql.batch(
          connection,
          "INSERT INTO ward VALUES (?, ?)",
          IntStream.range(0, 300).mapToObj(id -> List.of(id, id % 9)));
      Sql.batch(
          connection,
          "INSERT INTO drug VALUES (?, ?)",
          IntStream.range(0, 200).mapToObj(id -> List.of(id, id % 7)));
      Sql.batch(
          connection,
          "INSERT INTO patient VALUES (?, ?, ?, ?)",
          IntStream.range(0, 3000).mapToObj(id -> List.of(id, "p" + id, id % 100, id % 300)));
      Sql.run(connection, "VACUUM");
    }
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void inTheDefaultMode() throws Exception {
    try (Connection connection = server.connect()) {
      assertAll(connection);
      assertAgrees(
          connection,
          "/*+ IndexScan(patient) */ SELECT name FROM patient WHERE id BETWEEN 10 AND 90");
      assertAgrees(connection, "UPDATE patient SET name = name || name || '%40s'".formatted(""));
    }
    assertThat(reasons)
        .contains("LIVE_ROWS", "JOIN_PAIRS", "MANY_GROUPS", "INDEX_RANGE", "STASH_OVERFLOW")
        .contains("TEXT_WIDTH", "CASCADED_ROWS", "WRITE_FAILED", "ENCRYPTED_ACCESS");
  }

  @Test
  void inPaddedModeWhereNoSizeIsAmongThem() throws Exception {
    try (Connection connection =
        DriverManager.getConnection(server.url() + "&mode=padded&maxResultRows=2000")) {
      assertAll(connection);
    }
    assertThat(reasons).isNotEmpty().isSubsetOf("STASH_OVERFLOW", "WRITE_FAILED");
  }

  @Test
  void forAUser() throws Exception {
    var analyst = new Analyst("ann", "a long password");
    try (Connection owner = server.connect()) {
      Sql.run(owner, analyst.creation(), "GRANT SELECT, UPDATE ON ward TO ann");
    }
    try (Connection connection = analyst.connect(server)) {
      // A session's first request, which is for the catalog, checks the login once more.
      Sql.run(connection, "SELECT 1");
      assertAgrees(connection, "SELECT id FROM ward WHERE floor = 2");
      assertAgrees(connection, "UPDATE ward SET floor = 2 WHERE floor = 2");
    }
    assertThat(reasons).contains("DENIED");
  }

  /** A write may discard the index, whose building in the background would be in the trace. */
  private void assertAll(Connection connection) throws IOException, SQLException {
    Sql.run(connection, "REINDEX TABLE patient");
    for (String query : QUERIES) {
      assertAgrees(connection, query);
    }
    for (String write : WRITES) {
      assertAgrees(connection, write.replace("?", Integer.toString(nextId++)));
      Sql.run(connection, "REINDEX TABLE patient");
    }
  }

  private void assertAgrees(Connection connection, String sql) throws IOException, SQLException {
    int before = Files.readAllLines(trace).size();
    JsonNode report =
        new ObjectMapper()
            .readTree(Sql.rows(connection, "EXPLAIN (ANALYZE, FORMAT JSON) " + sql).get(0));
    assertThat(connection.isValid(0)).isTrue();
    List<String> seen =
        Files.readAllLines(trace).stream()
            .skip(before)
            .filter(line -> line.startsWith("reveal "))
            .toList();

    List<String> listed = new ArrayList<>();
    JsonNode operators = report.path("operators");
    for (JsonNode reveal : report.path("run").path("revealed")) {
      String reason = reveal.path("reason").asText();
      int step = reveal.path("step").asInt();
      listed.add(
          "reveal %s step=%d value=%s"
              .formatted(reason.toLowerCase(Locale.ROOT), step, reveal.path("value")));
      reasons.add(reason);
      JsonNode operator = operators.path(step < 0 ? operators.size() - 1 : step);
      assertThat(operator.path("hostLearns") + report.path("hostLearns").asText())
          .as("what step %d of %s announces", step, sql)
          .contains("(" + reason + ")");
    }
    assertThat(listed).as(sql).containsExactlyElementsOf(seen);
    for (JsonNode operator : operators) {
      assertThat(operator.path("actual").path("slots").asLong())
          .as("the slots of %s in %s", operator.path("operation"), sql)
          .isLessThanOrEqualTo(operator.path("bound").asLong());
    }
  }
}
