package dev.tacitdb.planner.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.planner.LogicalPlans;
import dev.tacitdb.protocol.plan.Plan;
import java.sql.SQLException;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** As in PostgreSQL, each reader of a WITH query gets the same rows, however its ties may fall. */
class RereadTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT w.beds, p.age FROM ward w, patient p LIMIT 3",
        "SELECT w.beds, n.length FROM ward w JOIN note n ON n.ward <> w.id ORDER BY w.floor > 9 LIMIT 3",
        "SELECT w.id, p.id FROM ward w, patient p LEFT JOIN visit v ON v.fee = p.age OFFSET 3",
        "SELECT a, b FROM (SELECT DISTINCT w.beds a, p.age b FROM ward w, patient p) d LIMIT 3",
        "SELECT w.id + p.id * p.id, row_number() OVER () FROM ward w, patient p",
        "SELECT DISTINCT ON (w.floor > p.age) w.beds, p.id FROM ward w, patient p"
      })
  void noChoiceOfTheServersTellsTwoReadersApart(String query) throws SQLException {
    Plan logical =
        LogicalPlans.plan(
            Clinic.CATALOG, "WITH c (x, y) AS (" + query + ") SELECT * FROM c EXCEPT TABLE c");
    for (int seed = 0; seed < 40; seed++) {
      var server = new ArbitraryServer(new Random(seed), ArbitraryServer.NEVER);
      Plan plan = new Optimizer(server).optimize(logical, Clinic.CATALOG).plan();
      assertThat(RandomData.interpreter(Clinic.CATALOG, seed, 5, 6).run(plan))
          .as("seed %d", seed)
          .isEmpty();
    }
  }
}
