package dev.tacitdb.driver.session;

import dev.tacitdb.protocol.message.Request;
import dev.tacitdb.protocol.plan.Plan;
import org.jspecify.annotations.Nullable;

/** Which plan the engine holds in each of a session's slots. The least recently used gives way. */
final class PlanSlots {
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
    int oldest = 0;
    for (int index = 0; index < plans.length; index++) {
      if (plans[index] == plan) {
        return new Slot(index, true);
      }
      oldest = lastUse[index] < lastUse[oldest] ? index : oldest;
    }
    plans[oldest] = null;
    return new Slot(oldest, false);
  }

  void confirm(Slot slot, Plan plan) {
    plans[slot.index()] = plan;
    lastUse[slot.index()] = ++uses;
  }
}
