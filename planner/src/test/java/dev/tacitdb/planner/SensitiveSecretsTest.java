package dev.tacitdb.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A secret that meets an oblivious table is kept from plain steps, in whichever type they use it.
 */
class SensitiveSecretsTest {
  private final FakeConnection connection = new FakeConnection();

  SensitiveSecretsTest() {
    connection.catalog =
        LogicalPlans.catalog(
            1000,
            "CREATE TABLE patient (id INT PRIMARY KEY, code BIGINT)",
            "CREATE TABLE drug (id INT PRIMARY KEY, lo INT) WITH (protection = 'encrypted')");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT p.id FROM (SELECT 5 AS k) c, patient p, drug d WHERE p.code = c.k AND d.id = c.k",
        "SELECT p.id FROM patient p, drug d WHERE 5 BETWEEN d.lo AND p.code"
      })
  void oneSecretInTwoTypesLeavesOnlyAScanPlain(String sql) throws SQLException {
    assertThat(plainSteps(sql)).allMatch(Step.Scan.class::isInstance);
  }

  @Test
  void aSecretOfItsOwnMayDriveAPlainProbe() throws SQLException {
    assertThat(plainSteps("SELECT p.id FROM patient p, drug d WHERE p.code = 5 AND d.id = 5"))
        .anyMatch(Step.Probe.class::isInstance);
  }

  private List<Step> plainSteps(String sql) throws SQLException {
    Plan plan = connection.run(sql).plan();
    return plan.plain().stream().map(plan.steps()::get).toList();
  }
}
