package dev.tacitdb.driver.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlanSlotsTest {
  private final PlanSlots slots = new PlanSlots();

  @Test
  void aPlanIsHeldOnlyOnceItHasRun() {
    Plan plan = newPlan();
    assertThat(slots.claim(plan).held()).isFalse();
    assertThat(run(plan).held()).isFalse();
    assertThat(run(plan).held()).isTrue();
  }

  @Test
  void theLeastRecentlyUsedPlanGivesWayEvenToOneThatFails() {
    List<Plan> plans = Stream.generate(PlanSlotsTest::newPlan).limit(256).toList();
    List<Integer> indexes = plans.stream().map(plan -> run(plan).index()).toList();
    run(plans.get(0));

    assertThat(indexes).doesNotHaveDuplicates();
    assertThat(slots.claim(newPlan()).index()).isEqualTo(indexes.get(1));
    assertThat(slots.claim(plans.get(0)).held()).isTrue();
    assertThat(slots.claim(plans.get(1)).held()).isFalse();
  }

  @Test
  void largePlansTakeEachOthersSlotsAndLeaveTheSmallOnes() {
    Plan small = newPlan();
    run(small);
    var wide = new Step.Project(0, Collections.nCopies(30_000, Expr.TRUE));
    Stream<Plan> large =
        Stream.generate(() -> new Plan(1, List.of(new Step.OneRow(), wide), new Plan.Reply()));

    assertThat(large.limit(10).map(plan -> run(plan).index()).distinct()).hasSize(4);
    assertThat(slots.claim(small).held()).isTrue();
  }

  private PlanSlots.Slot run(Plan plan) {
    PlanSlots.Slot slot = slots.claim(plan);
    slots.confirm(slot, plan);
    return slot;
  }

  private static Plan newPlan() {
    return new Plan(1, List.of(new Step.OneRow()), new Plan.Reply());
  }
}
