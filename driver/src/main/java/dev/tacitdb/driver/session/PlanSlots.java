package dev.tacitdb.driver.session;

import dev.tacitdb.protocol.message.Request;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.StepExpressions;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which plan the engine holds in each of a session's slots. The least recently used gives way, or
 * the largest once they are too large together, as those of long IN lists would become.
 */
final class PlanSlots {
  /** Of all but the largest plan: their steps, operators and operands. */
  private static final int MAX_TERMS = 1 << 16;

  private final @Nullable Plan[] plans = new Plan[Request.Execute.PLAN_SLOTS];
  private final long[] lastUse = new long[plans.length];
  private final long[] terms = new long[plans.length];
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
    int largest = 0;
    for (int index = 0; index < plans.length; index++) {
      if (plans[index] == plan) {
        return new Slot(index, true);
      }
      oldest = lastUse[index] < lastUse[oldest] ? index : oldest;
      largest = terms[index] > terms[largest] ? index : largest;
    }
    long more = termsOf(plan);
    int taken = LongStream.of(terms).sum() + more > MAX_TERMS ? largest : oldest;
    plans[taken] = null;
    terms[taken] = more;
    return new Slot(taken, false);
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
