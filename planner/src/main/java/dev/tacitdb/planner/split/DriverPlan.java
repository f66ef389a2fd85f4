package dev.tacitdb.planner.split;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The driver's part of a statement.
 *
 * @param steps each after its inputs. A fetch is a Values step, whose index is the complement of
 *     the fetch's own
 * @param hidesLists whether the host must not learn even the lengths of the VALUES lists, as those
 *     of information_schema would tell it which user asks
 * @param back null if the last step's rows are the result
 */
public record DriverPlan(List<Step> steps, boolean hidesLists, @Nullable ReturnTrip back) {
  public List<SqlType> typesOf(int fetch) {
    Step leaf = steps.stream().filter(step -> fetchOf(step) == fetch).findAny().orElseThrow();
    return ((Step.Values) leaf).types();
  }

  /** The fetch that a step stands for, or a negative number. */
  public static int fetchOf(Step step) {
    return step instanceof Step.Values values ? ~values.index() : -1;
  }
}
