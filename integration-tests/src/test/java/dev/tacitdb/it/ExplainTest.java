package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainTest extends ConnectedTest {
  @BeforeEach
  void load() throws SQLException {
    run("CREATE TABLE patient (id INT PRIMARY KEY, \"Full name\" TEXT, age INT)");
    Sql.batch(
        connection,
        "INSERT INTO patient VALUES (?, ?, ?)",
        IntStream.range(0, 1000).mapToObj(id -> List.of(id, "p" + id, id % 100)));
  }

  @Test
  void everyOperatorSaysHowAndWhereItRunsItsBoundAndWhatItLeaks() throws SQLException {
    List<String> plan =
        rows("EXPLAIN (COSTS OFF) SELECT \"Full name\" FROM patient WHERE age > 77 AND age < 91");

    assertThat(String.join("\n", plan))
        .startsWith("Reply\n")
        .contains(
            """
            Filter: age > $1 AND age < $2
            """,
            "Runs in the engine, obliviously: test every slot",
            "Bound: 1,000 slots\n",
            "Host learns: the number of rows, rounded up (LIVE_ROWS)",
            "Scan patient",
            "Project: \"Full name\"",
            "Mode: oblivious")
        .doesNotContain("77", "91", "Expected", "Actual");
  }

  @Test
  void aKeyedSelectHasOneSlotAndRevealsNoSize() throws SQLException {
    String plan = String.join("\n", rows("EXPLAIN SELECT age FROM patient WHERE id = 5"));

    assertThat(plan)
        .contains("Probe patient by (id)", "Total cost: ")
        .containsPattern("Bound: 1 slot. Expected: 1 slot, cost [\\d.]+ ms")
        .doesNotContain("1,000 slots", "rounded up");
  }

  @Test
  void aWriteRunsOnlyIfItIsAnalyzed() throws SQLException {
    assertThat(rows("EXPLAIN DELETE FROM patient WHERE age < 10")).contains("Delete from patient");
    assertThat(rows("SELECT count(*) FROM patient")).containsExactly("1000");

    assertThat(rows("EXPLAIN (ANALYZE, TIMING OFF) DELETE FROM patient WHERE age < 10"))
        .contains("Rows, as the client counts them: 100", "  WRITE_FAILED = 0")
        .noneMatch(line -> line.matches(".*Actual: .* ms.*"));
    assertThat(rows("SELECT count(*) FROM patient")).containsExactly("900");
  }

  @Test
  void aReadOnlyConnectionMayExplainAWriteButNotAnalyzeIt() throws SQLException {
    connection.setReadOnly(true);

    assertThat(rows("EXPLAIN UPDATE patient SET age = 1")).contains("Update patient: age");
    assertFails("25006", () -> rows("EXPLAIN ANALYZE UPDATE patient SET age = 1"));
  }

  @Test
  void aPreparedExplainTakesArgumentsAndDescribesItsOneColumn() throws SQLException {
    try (PreparedStatement explain =
        connection.prepareStatement("EXPLAIN ANALYZE SELECT id FROM patient WHERE age = ?")) {
      assertThat(explain.getMetaData().getColumnLabel(1)).isEqualTo("QUERY PLAN");
      explain.setInt(1, 7);

      assertThat(Sql.rows(explain.executeQuery()))
          .anyMatch(line -> line.matches("Rows, as the client counts them: 10. Time: [\\d.,]+ ms"));
    }
  }

  @Test
  void aSubplanThatRunsOnceIsDrawnOnce() throws SQLException {
    List<String> plan =
        rows(
            "EXPLAIN WITH n AS (SELECT age, count(*) AS c FROM patient GROUP BY age)"
                + " SELECT * FROM n WHERE c = (SELECT max(c) FROM n)");

    assertThat(plan).filteredOn(line -> line.contains("Group by")).hasSize(1);
    assertThat(plan).anyMatch(line -> line.endsWith("As above; it runs once"));
  }

  @Test
  void jsonIsOneRow() throws SQLException {
    assertThat(rows("EXPLAIN (FORMAT JSON, ANALYZE) (SELECT count(*) FROM patient)"))
        .singleElement()
        .asString()
        .contains("\"operation\" : \"Aggregate: count(*)\"", "\"bound\" : 1000,", "\"rows\" : 1,");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          42601 | EXPLAIN
          42601 | EXPLAIN ANALYZE;
          42601 | EXPLAIN DROP TABLE patient
          42601 | EXPLAIN COMMIT
          42601 | EXPLAIN EXPLAIN SELECT 1
          42601 | EXPLAIN (COLOUR) SELECT 1
          42601 | EXPLAIN (COSTS maybe) SELECT 1
          22023 | EXPLAIN (FORMAT prose) SELECT 1
          0A000 | EXPLAIN (FORMAT XML) SELECT 1
          42P01 | EXPLAIN SELECT * FROM nurse
          22012 | EXPLAIN ANALYZE SELECT 1 / age FROM patient
          """)
  void whatCannotBeExplainedIsRefused(String state, String sql) {
    assertFails(state, () -> rows(sql));
  }
}
