package dev.tacitdb.planner;

import static dev.tacitdb.planner.FakeConnection.HOSPITAL;
import static dev.tacitdb.planner.FakeConnection.firstRow;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementCacheTest {
  private static final String QUERY = "SELECT name FROM ward WHERE id = 1";

  private final FakeConnection connection = new FakeConnection();

  @Test
  void aHitNeedsNoRoundTripAndCarriesItsOwnConstants() throws SQLException {
    Plan plan = connection.run(QUERY).plan();
    Command.Run again = connection.run("select NAME from ward /* again */ where id=2;");

    assertThat(again.plan()).isSameAs(plan);
    assertThat(firstRow(again.parameters())).containsExactly(2);
    assertThat(connection.fetches).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT count(storey) FROM ward | SELECT count(DISTINCT storey) FROM ward
          SELECT storey FROM ward | SELECT DISTINCT storey FROM ward
          SELECT id, name FROM ward ORDER BY 1 | SELECT id, name FROM ward ORDER BY 2
          SELECT id FROM ward LIMIT 1 | SELECT id FROM ward OFFSET 1
          SELECT id FROM ward ORDER BY storey | SELECT id FROM ward ORDER BY storey NULLS FIRST
          SELECT round(fee, 1) FROM stay | SELECT round(fee, 0) FROM stay
          SELECT name::char(1) FROM ward | SELECT name::char(2) FROM ward
          SELECT 1 + 1 | SELECT 1 + 1.0
          SELECT 1 UNION SELECT 2 | SELECT 1 UNION ALL SELECT 2
          SELECT 1 < ANY (SELECT id FROM ward) | SELECT 1 > ANY (SELECT id FROM ward)
          SELECT * FROM note a JOIN note b USING (value) | SELECT * FROM note a LEFT JOIN note b USING (value)
          INSERT INTO note (value) VALUES (NULL) | INSERT INTO note (date) VALUES (NULL)
          VALUES (1) | VALUES (TRUE)
          """)
  void statementsOfDifferentMeaningDoNotShareAPlan(String first, String second)
      throws SQLException {
    assertThat(connection.run(first).plan()).isNotEqualTo(connection.run(second).plan());
  }

  @ParameterizedTest
  @CsvSource({"1, 1999, 1", "1, 2000, 2", "1, 501, 1", "1, 500, 2", "2, 1000, 2"})
  void aPlanLastsUntilItsSchemaChangesOrATableDoublesOrHalves(long version, long slots, int plans)
      throws SQLException {
    connection.run(QUERY);
    connection.catalog =
        new Catalog(
            version,
            HOSPITAL.tables().stream()
                .map(t -> new Catalog.Table(t.id(), t.name(), t.columns(), t.primaryKey(), slots))
                .toList());

    assertThat(connection.run(QUERY).plan().schemaVersion()).isEqualTo(version);
    assertThat(connection.fetches).isEqualTo(plans);
  }

  @Test
  void sizesFarFromTheEstimatesPromptANewSearchButNoNewBinding() throws SQLException {
    connection.catalog = Tpch.catalog();
    Plan plan = connection.run(Tpch.sql(3)).plan();
    for (int step = 0; step < plan.steps().size(); step++) {
      if (plan.steps().get(step) instanceof Step.Compact) {
        connection.planner.observe(plan, step, 64);
      }
    }

    assertThat(connection.run(Tpch.sql(3)).plan()).isNotSameAs(plan);
    assertThat(connection.fetches).isEqualTo(1);
  }

  @Test
  void analyzeDropsEveryPlan() throws SQLException {
    Plan plan = connection.run(QUERY).plan();

    assertThat(connection.command("ANALYZE ward")).isEqualTo(new Command.Done());
    assertThat(connection.run(QUERY).plan()).isNotSameAs(plan);
  }

  @Test
  void theShapeThatRanLongestAgoMakesRoom() throws SQLException {
    Plan unused = connection.run("SELECT 1").plan();
    Plan used = connection.run(QUERY).plan();
    for (int i = 0; i < StatementCache.MAX_SHAPES; i++) {
      connection.run("SELECT 1 AS c" + i);
      assertThat(connection.run(QUERY).plan()).isSameAs(used);
    }

    assertThat(connection.run("SELECT 1").plan()).isNotSameAs(unused);
  }
}
