package dev.tacitdb.planner;

import static dev.tacitdb.planner.FakeConnection.HOSPITAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Common subqueries must cost one join, with no second copy of the outer query. */
class SubqueryPlanTest {
  /** The scans are the tables that each query's text names. */
  @ParameterizedTest
  @CsvSource({
    "2, LEFT, 9",
    "4, SEMI, 2",
    "16, ANTI, 3",
    "17, LEFT, 3",
    "18, SEMI, 4",
    "20, SEMI LEFT SEMI, 5",
    "21, SEMI ANTI, 6",
    "22, ANTI, 3"
  })
  void tpchSubqueriesBecomeJoins(int query, String joins, long scans) {
    Plan plan = Tpch.logicalPlan(query);

    assertThat(subqueryJoins(plan)).isEqualTo(joins);
    assertThat(plan.steps().stream().filter(Step.Scan.class::isInstance).count()).isEqualTo(scans);
  }

  @ParameterizedTest
  @CsvSource({
    "id NOT IN (SELECT id FROM stay), ANTI",
    "id NOT IN (SELECT ward FROM stay), MARK MARK",
    "id > ALL (SELECT id FROM stay), ANTI",
    "id = 1 OR EXISTS (SELECT 1 FROM stay WHERE ward = w.id), MARK"
  })
  void onlyNullsAndDisjunctionsNeedMarks(String condition, String joins) {
    Plan plan = LogicalPlans.plan(HOSPITAL, "SELECT id FROM ward w WHERE " + condition);

    assertThat(subqueryJoins(plan)).isEqualTo(joins);
  }

  @Test
  void aLateralSubqueryNeedsNoAlias() {
    String sql = "SELECT * FROM ward w, LATERAL (SELECT max(fee) FROM stay WHERE ward = w.id)";
    assertThat(LogicalPlans.plan(FakeConnection.HOSPITAL, sql))
        .isEqualTo(LogicalPlans.plan(FakeConnection.HOSPITAL, sql + " AS dearest"));
  }

  @Test
  void bothUsesOfAWithQueryHaveTheSameParameters() {
    Command.Run run =
        LogicalPlans.run(
            HOSPITAL,
            "WITH a AS (SELECT id FROM ward WHERE storey = 3 LIMIT 9) SELECT * FROM a x, a y");

    assertThat(FakeConnection.firstRow(run.parameters())).containsExactly(3);
    assertThat(run.counts()).containsExactly(9L);
  }

  private static String subqueryJoins(Plan plan) {
    return plan.steps().stream()
        .filter(step -> step instanceof Step.Join join && join.kind() != Step.JoinKind.INNER)
        .map(step -> ((Step.Join) step).kind().name())
        .collect(Collectors.joining(" "));
  }
}
