package dev.tacitdb.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.planner.operators.WindowStep;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The plans of windows, grouping sets and what is built on them. */
class QueryPlanTest {
  private final FakeConnection connection = new FakeConnection();

  @Test
  void functionsOverOneWindowShareAStep() throws SQLException {
    List<WindowStep> windows =
        steps(
            WindowStep.class,
            "SELECT rank() OVER w, sum(fee) OVER (w ROWS 2 PRECEDING), count(*) OVER ()"
                + " FROM stay WINDOW w AS (PARTITION BY ward ORDER BY admitted)");

    assertThat(windows).map(window -> window.calls().size()).containsExactly(2, 1);
  }

  @Test
  void aWindowThatNothingReadsIsDropped() throws SQLException {
    String sql = "SELECT id FROM (SELECT id, rank() OVER (ORDER BY fee) FROM stay) t";

    assertThat(steps(WindowStep.class, sql)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"ward = 3, true", "fee > 3, false"})
  void onlyAFilterOnThePartitionPassesAWindow(String filter, boolean passes) throws SQLException {
    List<Step> steps =
        steps(
            Step.class,
            "SELECT * FROM (SELECT ward, fee, sum(fee) OVER (PARTITION BY ward) FROM stay) t WHERE "
                + filter);

    assertThat(steps.stream().filter(s -> s instanceof Step.Filter || s instanceof WindowStep))
        .first()
        .isInstanceOf(passes ? Step.Filter.class : WindowStep.class);
  }

  @Test
  void offsetsAreSecretParameters() throws SQLException {
    String sql =
        "SELECT lag(fee, %s) OVER w, ntile(%<s) OVER w, max(fee) OVER (w GROUPS %<s PRECEDING)"
            + " FROM stay WINDOW w AS (ORDER BY id)";
    Command.Run one = connection.run(sql.formatted(1));
    Command.Run other = new FakeConnection().run(sql.formatted(77));

    assertThat(other.plan()).isEqualTo(one.plan());
    assertThat(other.counts()).isEmpty();
    assertThat(FakeConnection.firstRow(other.parameters())).containsOnly(77, 77L);
  }

  @Test
  void argumentsKeepTheirPlacesInClausesThatAreRespelled() throws SQLException {
    Command.Run run =
        connection.run(
            "SELECT DISTINCT ON (id / ?) fee FROM stay FETCH FIRST ? ROWS ONLY OFFSET ?", 5, 6, 7);

    assertThat(FakeConnection.firstRow(run.parameters())).containsExactly(5L);
    assertThat(run.counts()).containsExactly(7L, 6L);
  }

  @Test
  void aJoinWithDistinctOnIsALookup() throws SQLException {
    String sql =
        "SELECT fee FROM note LEFT JOIN"
            + " (SELECT DISTINCT ON (ward) ward, fee FROM stay ORDER BY ward, id) s ON ward = value";

    assertThat(steps(Step.Join.class, sql)).singleElement().matches(Step.Join::rightUnique);
  }

  @Test
  void aRollupJoinsItsRowsOnce() throws SQLException {
    String sql =
        "SELECT name, code, avg(fee) FROM stay JOIN ward w ON w.id = ward GROUP BY ROLLUP (name, code)";

    assertThat(steps(Step.Join.class, sql)).hasSize(1);
  }

  @Test
  void aLimitInASubqueryThatIsCorrelatedByAKeyNeedsNoCopyOfTheOuterQuery() throws SQLException {
    String sql = "SELECT (SELECT fee FROM stay WHERE ward = w.id ORDER BY id LIMIT 1) FROM ward w";

    assertThat(steps(Step.Join.class, sql)).hasSize(1);
  }

  @Test
  void manyCorrelatedSubqueriesDoNotCopyEachOther() throws SQLException {
    String sql =
        "SELECT id" + ", (SELECT count(*) FROM stay WHERE ward < w.id)".repeat(20) + " FROM ward w";

    assertThat(steps(Step.Join.class, sql)).hasSizeBetween(20, 40);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT sum(id ORDER BY name) FROM ward | ORDER BY
          SELECT rank(1) WITHIN GROUP (ORDER BY id) FROM ward | rank
          SELECT * FROM generate_series(1, 2) WITH ORDINALITY | ORDINALITY
          SELECT generate_series(1, 2), generate_series(1, 3) | generate_series
          WITH RECURSIVE n (i) AS (SELECT 1 UNION TABLE n) CYCLE i SET c USING p TABLE n | CYCLE
          SELECT 1 FROM ward w HAVING EXISTS (SELECT 1 FROM stay WHERE id = max(w.id)) | outer
          SELECT ctid FROM ward | ctid
          SELECT w FROM ward w | whole row
          """)
  void whatIsUnsupportedIsNamed(String sql, String name) {
    assertThatThrownBy(() -> connection.command(sql))
        .hasFieldOrPropertyWithValue("SQLState", "0A000")
        .hasMessageContaining(name);
  }

  @Test
  void groupingSetsThatMultiplyAreRefused() {
    String wide = "SELECT 1 FROM ward GROUP BY CUBE (id" + ", id".repeat(60) + ")";
    String deep =
        "SELECT id FROM (".repeat(30)
            + "SELECT id FROM ward"
            + ") t GROUP BY CUBE (id, id, id)".repeat(30);

    for (String sql : List.of(wide, deep)) {
      assertThatThrownBy(() -> connection.command(sql))
          .hasFieldOrPropertyWithValue("SQLState", "54001");
    }
  }

  private <T extends Step> List<T> steps(Class<T> kind, String sql) throws SQLException {
    return connection.run(sql).plan().steps().stream()
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }
}
