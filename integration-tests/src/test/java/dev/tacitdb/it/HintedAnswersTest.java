package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The engine gives the same rows by every alternative that a hint can force. */
class HintedAnswersTest extends ConnectedTest {
  private static final String RANGE =
      "SELECT id FROM stay WHERE id BETWEEN 100 AND 399 AND id % 100 = 7 ORDER BY id";
  private static final String JOINS =
      "SELECT storey, count(*) FROM dose d, stay s, ward w WHERE d.stay = s.id AND s.ward = w.id AND mg < 600 GROUP BY storey ORDER BY storey";

  @BeforeEach
  void load() throws SQLException {
    run("CREATE TABLE ward (id INT PRIMARY KEY, storey INT) WITH (protection = 'encrypted')");
    run("CREATE TABLE stay (id INT PRIMARY KEY, ward INT) WITH (storage = 'indexed')");
    run("CREATE TABLE dose (stay INT, mg INT)");
    Sql.batch(
        connection,
        "INSERT INTO ward VALUES (?, ?)",
        IntStream.range(0, 10).mapToObj(i -> List.of(i, i % 2)));
    Sql.batch(
        connection,
        "INSERT INTO stay VALUES (?, ?)",
        IntStream.range(0, 1000).mapToObj(i -> List.of(i, i % 10)));
    Sql.batch(
        connection,
        "INSERT INTO dose VALUES (?, ?)",
        IntStream.range(0, 2000).mapToObj(i -> List.of(i % 1000, i)));
    run("DELETE FROM stay WHERE id = 207");
    run("REINDEX TABLE stay");
  }

  @Test
  void everyPathAndSelectGivesTheSameRows() throws SQLException {
    for (String path : List.of("SeqScan", "IndexScan", "ContinuousScan")) {
      for (String select :
          List.of(
              "SmallSelect",
              "LargeSelect",
              "RoutingSelect",
              "HashSelect",
              "NaiveSelect",
              "NoReveal")) {
        String hints = "/*+ %s(stay) %s(stay) */ ".formatted(path, select);
        assertThat(rows(hints + RANGE)).as(hints).containsExactly("107", "307");
      }
      String page =
          "/*+ "
              + path
              + "(stay) NoOrderReuse */ SELECT id FROM stay WHERE id < 210 ORDER BY id DESC LIMIT 2 OFFSET 1";
      assertThat(rows(page)).as(path).containsExactly("208", "206");
    }
  }

  @Test
  void everyOrderJoinAndGroupingGivesTheSameRows() throws SQLException {
    for (String order :
        List.of("Leading(d s w)", "Leading(w s d)", "IndexScan(s)", "NoOrderReuse")) {
      for (String rest :
          List.of(
              "NestLoop FewGroups", "MergeJoin SortGroup", "Reveal NoPlain", "NoReveal Plain")) {
        String hints = "/*+ %s %s */ ".formatted(order, rest);
        assertThat(rows(hints + JOINS)).as(hints).containsExactly("0|300", "1|299");
      }
    }
    for (String hint : List.of("FusedAggregate", "NoFusedAggregate", "Reveal")) {
      assertThat(rows("SELECT /*+ " + hint + " */ sum(mg) FROM dose WHERE mg < 100"))
          .containsExactly("4950");
    }
  }

  @Test
  void explainShowsWhatAHintForcedAndWhatThatCosts() throws SQLException {
    String query = "SELECT mg FROM dose WHERE mg < 5";
    assertThat(cost("/*+ NaiveSelect */ " + query)).isGreaterThan(cost(query));
    assertThat(rows("EXPLAIN ANALYZE /*+ NoReveal(dose) */ " + query))
        .anyMatch(line -> line.contains("Expected: 2,000 slots"))
        .noneMatch(line -> line.contains("LIVE_ROWS"));
  }

  @Test
  void aPaddedLimitWithinTheBoundPassesOverAnyNumberOfRows() throws SQLException {
    try (Connection padded =
        DriverManager.getConnection(server.url() + "&mode=padded&maxResultRows=5")) {
      assertThat(
              Sql.rows(padded, "SELECT mg FROM dose WHERE mg > 9 ORDER BY mg LIMIT 2 OFFSET 100"))
          .containsExactly("110", "111");
      assertThat(
              Sql.rows(padded, "SELECT id FROM stay WHERE id > 9 ORDER BY id LIMIT 2 OFFSET 100"))
          .containsExactly("110", "111");
      assertThat(Sql.rows(padded, "SELECT stay FROM dose GROUP BY stay ORDER BY stay DESC LIMIT 1"))
          .containsExactly("999");
      Sql.run(
          padded,
          "DELETE FROM dose WHERE mg IN (SELECT mg FROM dose ORDER BY mg LIMIT 5)",
          "INSERT INTO dose SELECT id, -1 FROM stay ORDER BY ward LIMIT 3");
      assertThat(Sql.rows(padded, "SELECT count(*) FROM dose")).containsExactly("1998");
    }
  }

  private double cost(String query) throws SQLException {
    String plan = String.join(" ", rows("EXPLAIN " + query));
    return Double.parseDouble(plan.replaceAll(".*Total cost: ([0-9.]+) ms.*", "$1"));
  }
}
