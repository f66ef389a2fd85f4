package dev.tacitdb.planner.optimize;

import static dev.tacitdb.planner.optimize.Plans.steps;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.planner.Tpch;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** Padded plans have no step that reveals a size. */
class PaddedPlanTest {
  private static final Mode MODE = new Mode(true, 400, Mode.DEFAULT);

  @Test
  void tpchNeedsNoJoinThatCouldPassItsBound() throws SQLException {
    for (int query = 1; query <= Tpch.QUERIES; query++) {
      Plan plan =
          new Optimizer(new PlanSearch(), MODE)
              .optimize(Tpch.logicalPlan(query), Tpch.catalog())
              .plan();
      assertThat(steps(plan, Step.Join.class))
          .as("query %d", query)
          .allMatch(Step.Join::keepsLeftSlots);
      assertThat(steps(plan, Step.Compact.class)).hasSizeLessThan(2);
      assertThat(steps(plan, Step.Aggregate.class))
          .noneMatch(a -> a.grouping() == Step.Grouping.FEW);
    }
  }
}
