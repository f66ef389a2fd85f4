package dev.tacitdb.planner.optimize;

import static dev.tacitdb.planner.optimize.Plans.steps;
import static dev.tacitdb.planner.optimize.Rel.aggregate;
import static dev.tacitdb.planner.optimize.Rel.call;
import static dev.tacitdb.planner.optimize.Rel.column;
import static dev.tacitdb.planner.optimize.Rel.parameter;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.AggregateFunction;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Revealed sizes prompt new plans, but not for ever. */
class FeedbackTest {
  private final Optimizer optimizer = new Optimizer(new PlanSearch());
  private final Rel visits =
      Rel.start().scan(Clinic.VISIT).filter(call(Operator.EQUAL, column(1), parameter(0)));
  private final Rel dearest = visits.sort(true, List.of(2)).limit();

  @Test
  void aFilterThatKeepsNearlyAllIsNoLongerCompacted() throws SQLException {
    Optimized first = optimizer.optimize(dearest.plan(), Clinic.CATALOG);
    assertThat(first.isStale()).isFalse();
    first.observe(firstStep(first, Step.Compact.class), 1_900_000);
    assertThat(first.isStale()).isTrue();

    Optimized second = optimizer.reoptimize(first, Clinic.CATALOG);
    assertThat(second.isStale()).isFalse();
    assertThat(firstStep(second, Step.Compact.class))
        .isGreaterThan(firstStep(second, Step.Limit.class));
  }

  @Test
  void aGroupingThatOverflowedIsSortedFromThenOn() throws SQLException {
    Rel fees = visits.group(List.of(2), aggregate(AggregateFunction.COUNT_ROWS, 0));
    Optimized first = optimizer.optimize(fees.plan(), Clinic.CATALOG);
    assertThat(grouping(first)).isEqualTo(Step.Grouping.FEW);
    first.observe(firstStep(first, Step.Aggregate.class), 0);
    assertThat(first.isStale()).isFalse();
    first.observe(firstStep(first, Step.Aggregate.class), 1);
    assertThat(first.isStale()).isTrue();
    assertThat(grouping(optimizer.reoptimize(first, Clinic.CATALOG))).isEqualTo(Step.Grouping.SORT);
  }

  @Test
  void alternatingSizesSettleOnTheLarger() throws SQLException {
    Optimized current = optimizer.optimize(dearest.plan(), Clinic.CATALOG);
    int searches = 0;
    for (int run = 0; run < 50; run++) {
      current.observe(firstStep(current, Step.Compact.class), run % 2 == 0 ? 64 : 500_000);
      if (current.isStale()) {
        current = optimizer.reoptimize(current, Clinic.CATALOG);
        searches++;
      }
    }
    assertThat(searches).isEqualTo(2);
  }

  @Test
  void aStatementWithOnePlanIsNeverStale() throws SQLException {
    Optimized only = optimizer.optimize(visits.plan(), Clinic.CATALOG);
    only.observe(firstStep(only, Step.Compact.class), 2_000_000);
    only.observe(-1, 5);
    assertThat(only.isStale()).isFalse();
  }

  private static int firstStep(Optimized optimized, Class<? extends Step> kind) {
    return optimized.plan().steps().indexOf(steps(optimized.plan(), kind).get(0));
  }

  private static Step.Grouping grouping(Optimized optimized) {
    return steps(optimized.plan(), Step.Aggregate.class).get(0).grouping();
  }
}
