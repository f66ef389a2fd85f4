package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The bounds, the transactions and the EXPLAIN of split statements. split.txt has their answers.
 */
class SplitTest {
  private static final String URL = "jdbc:tacit:mem:split?attestation=insecure";
  private static final String ENDLESS =
      "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n";

  private Connection connection;

  @BeforeEach
  void load() throws SQLException {
    connection = connect("");
    Sql.run(
        connection,
        "DROP TABLE IF EXISTS item",
        "CREATE TABLE item (id INT PRIMARY KEY, name TEXT, n INT)",
        "INSERT INTO item SELECT g, 'item ' || g, 0 FROM generate_series(1, 200) g");
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  void maxClientRowsBoundsWhatIsFetchedAndNotWhatTheEngineFiltersOut() throws SQLException {
    try (Connection bounded = connect("&maxClientRows=20")) {
      assertThat(Sql.rows(bounded, "SELECT count(*) FROM item WHERE name ~ '^item 1[0-4]$'"))
          .containsExactly("5");
      assertFails("54000", () -> Sql.run(bounded, "SELECT id FROM item WHERE name !~ 'item'"))
          .hasMessageContaining("maxClientRows = 20");
      assertFails("54000", () -> Sql.run(bounded, "DELETE FROM item WHERE name !~ '7'"));
      assertThat(Sql.rows(bounded, "SELECT id FROM item")).hasSize(200);
    }
  }

  @Test
  void subtotalsKeepALargeTableWithinMaxClientRows() throws SQLException {
    Sql.run(connection, "UPDATE item SET name = 'kind ' || id % 4, n = nullif(id % 3, 0)");
    String totals = "count(*), count(n), sum(id), avg(n), max(id) FROM item";
    for (String query :
        List.of(
            "SELECT regexp_replace(name, '[01]', 'low'), " + totals + " GROUP BY 1 ORDER BY 1",
            "SELECT " + totals + " WHERE name ~ '2|3'",
            "SELECT " + totals + " WHERE name ~ '8|9'")) {
      try (Connection bounded = connect("&maxClientRows=20")) {
        assertThat(Sql.rows(bounded, query)).isEqualTo(Sql.rows(connection, query));
      }
    }
  }

  @Test
  void maxClientRowsBoundsWhatIsMade() throws SQLException {
    try (Connection bounded = connect("&maxClientRows=20")) {
      assertThat(Sql.rows(bounded, "SELECT * FROM generate_series(1, 20)")).hasSize(20);
      assertFails("54000", () -> Sql.run(bounded, "SELECT * FROM generate_series(1, 21)"));
      assertFails(
          "54000",
          () -> Sql.run(bounded, "SELECT 1 FROM generate_series(1, 5) a, generate_series(1, 5) b"));
      assertFails("54000", () -> Sql.run(bounded, ENDLESS)).hasMessageContaining("recursion");
    }
  }

  @Test
  void aQueryThatDrawsOnASequenceNeedsAPublicBoundOnManyRows() throws SQLException {
    Sql.run(connection, "CREATE SEQUENCE many");
    String draw = "SELECT nextval('many') FROM generate_series(1, 5000)";
    assertFails("54000", () -> Sql.run(connection, draw)).hasMessageContaining("LIMIT");
    assertThat(Sql.rows(connection, draw + " LIMIT 6000")).hasSize(5000).endsWith("5000");
    assertFails("0A000", () -> Sql.run(connection, "SELECT (SELECT nextval('many')) FROM item"));
  }

  @Test
  void aTextThatIsTooWideForAFunctionIsRefusedByItsWidth() throws SQLException {
    Sql.run(connection, "CREATE TABLE wide AS SELECT repeat('a', 60000) AS x");
    for (String call : List.of("replace(x, 'a', 'b')", "reverse(x)", "split_part(x, 'a', 1)")) {
      assertFails("54001", () -> Sql.run(connection, "SELECT " + call + " FROM wide"))
          .hasMessageContaining("narrower than");
    }
  }

  @Test
  void cancelStopsTheDriversPart() throws SQLException {
    String pairs =
        "SELECT count(*) FROM generate_series(1, 90000) a JOIN generate_series(1, 90000) b ON a + b < 0";
    try (Statement statement = connection.createStatement()) {
      var run =
          CompletableFuture.runAsync(() -> assertFails("57014", () -> statement.execute(pairs)));
      while (!run.isDone()) {
        statement.cancel();
        Thread.onSpinWait();
      }
      run.join();
    }
    assertThat(Sql.rows(connection, "SELECT count(*) FROM item")).containsExactly("200");
  }

  @Test
  void writesThatCommitAtOnceQueueAndLoseNoUpdate() throws Exception {
    Concurrently.run(
        3,
        () -> {
          try (Connection own = connect("")) {
            for (int i = 0; i < 4; i++) {
              Sql.run(own, "UPDATE item SET n = n + 1 WHERE name ~ ' 7$'");
            }
          }
          return null;
        });
    assertThat(Sql.rows(connection, "SELECT id, n FROM item WHERE n > 0")).containsExactly("7|12");
  }

  @Test
  void aReadOnlyConnectionMayFetchButNotWrite() throws SQLException {
    connection.setReadOnly(true);
    assertThat(Sql.rows(connection, "SELECT id FROM item WHERE name ~ ' 7$'")).containsExactly("7");
    assertFails("25006", () -> Sql.run(connection, "DELETE FROM item WHERE name ~ ' 7$'"));
  }

  @Test
  void paddedModeBoundsTheResultAndTheBatchButNotTheFetch() throws SQLException {
    try (Connection padded = connect("&mode=padded&maxResultRows=10")) {
      assertThat(Sql.rows(padded, "SELECT count(*) FROM item WHERE name ~ 'item'"))
          .containsExactly("200");
      assertFails("54000", () -> Sql.run(padded, "SELECT id FROM item WHERE name ~ 'item'"));
      assertFails("54000", () -> Sql.run(padded, "SELECT id FROM item"));
      assertFails("54000", () -> Sql.run(padded, "DELETE FROM item WHERE name ~ '7'"));
      assertFails(
          "54000",
          () -> Sql.run(padded, "UPDATE item SET name = repeat('x', 33 * id) WHERE id = 1"));
      Sql.run(padded, "DELETE FROM item WHERE name ~ '77'");
      assertThat(Sql.rows(padded, "SELECT count(*), max(length(name)) FROM item"))
          .containsExactly("198|8");
    }
  }

  @Test
  void explainSaysWhereEachStepRunsAndRunsNothing() throws SQLException {
    List<String> lines = Sql.rows(connection, "EXPLAIN DELETE FROM item WHERE name ~ 'secret|7'");
    assertThat(lines.stream().map(String::strip))
        .anyMatch(line -> line.matches("-> \\[driver: \\d] Filter: .*name.*"))
        .anyMatch(line -> line.matches("-> \\[fetch 1: \\d] Filter: name LIKE \\$2"))
        .anyMatch(line -> line.endsWith("Batch"))
        .contains("Runs in the driver: a row at a time")
        .noneMatch(line -> line.contains("secret"));
    assertThat(Sql.rows(connection, "SELECT count(*) FROM item")).containsExactly("200");
  }

  @Test
  void explainAnalyzeCountsEachPartAndDeclaresARoundedBatch() throws Exception {
    String insert = "INSERT INTO item SELECT -id, name FROM item WHERE name ~ ' 1..$'";
    JsonNode report =
        new ObjectMapper()
            .readTree(Sql.rows(connection, "EXPLAIN (ANALYZE, FORMAT JSON) " + insert).get(0));
    assertThat(report.at("/run/rows").asInt()).isEqualTo(100);
    assertThat(report.at("/run/revealed/0").toString()).contains("fetch 1", "LIVE_ROWS", "104");
    assertThat(report.path("operators"))
        .filteredOn(operator -> operator.path("operation").asText().equals("Batch"))
        .singleElement()
        .satisfies(
            batch -> {
              assertThat(batch.at("/actual/slots").asInt()).isEqualTo(104);
              assertThat(batch.path("hostLearns").toString()).contains("rounded up");
            });
  }

  private static Connection connect(String properties) throws SQLException {
    return DriverManager.getConnection(URL + properties);
  }

  @Test
  void aSeriesThatDistinctOnMightCutIsRefused() {
    assertFails(
        "0A000",
        () ->
            Sql.run(
                connection,
                "SELECT DISTINCT ON (n) n, generate_series(1, 2) FROM (VALUES (1)) v (n) ORDER BY n"));
  }
}
