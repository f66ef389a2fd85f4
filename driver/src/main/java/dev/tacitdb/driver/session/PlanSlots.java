package dev.tacitdb.driver.session;

import dev.tacitdb.protocol.message.Request;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.StepExpressions;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which plan the engine holds in each of a session's slots. The least recently used gives way. */
final class PlanSlots {
  /**
   * A plan may take only the first slots, as many as this over its terms. Otherwise IN lists of
   * many lengths could fill them all with large plans.
   */
  private static final int TERMS_TIMES_SLOTS = 1 << 16;

  private static final int SLOTS_FOR_ANY_PLAN = 4;

  private final @Nullable Plan[] plans = new Plan[Request.Execute.PLAN_SLOTS];
  private final long[] lastUse = new long[plans.length];
  private long uses;

  /**
   * Where a plan is to run.
   *
   * @param held whether the engine has it there already
   */
  record Slot(int index, boolean held) {}

  /** The slot counts as empty until {@link #confirm}, since a failed request may not fill it. */
  @SuppressWarnings("ReferenceEquality") // A cached plan is one object, and may be large.
  Slot claim(Plan plan) {
    for (int index = 0; index < plans.length; index++) {
      if (plans[index] == plan) {
        return new Slot(index, true);
      }
    }
    long allowed = Math.max(SLOTS_FOR_ANY_PLAN, TERMS_TIMES_SLOTS / Math.max(1, termsOf(plan)));
    int oldest = 0;
    for (int index = 1; index < Math.min(allowed, plans.length); index++) {
      oldest = lastUse[index] <= lastUse[oldest] ? index : oldest;
    }
    plans[oldest] = null;
    return new Slot(oldest, false);
  }

  void confirm(Slot slot, Plan plan) {
    plans[slot.index()] = plan;
    lastUse[slot.index()] = ++uses;
  }

  private static long termsOf(Plan plan) {
    Stream<Expr> ofSink =
        plan.sink() instanceof Plan.Write write ? write.expressions().stream() : Stream.empty();
    Stream<Expr> ofSteps = plan.steps().stream().map(StepExpressions::of).flatMap(List::stream);
    return plan.steps().size() + Stream.concat(ofSteps, ofSink).flatMap(Expr::terms).count();
  }
}
