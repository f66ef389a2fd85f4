package dev.tacitdb.planner.split;

import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Who runs what of a statement. It holds no secret, so it can be cached.
 *
 * @param parts the engine's: the driver's inputs, or else the whole statement
 * @param driver null if the driver has no part
 */
public record Division(List<Derived> derived, List<Part> parts, @Nullable DriverPlan driver) {
  /** A logical plan, and what the statement calls the table of each of its scans. */
  public record Part(Plan plan, Map<Integer, String> aliases) {}

  /** A fetch is no result, so that bound is not on it. */
  public static Mode ofFetches(Mode mode) {
    return new Mode(mode.padded(), Mode.DEFAULT, mode.maxJoinRows());
  }

  /** The statement's parameters, then the derived ones. The check is as an evaluator's. */
  public Rows parameters(Rows given, Runnable cancelCheck) {
    if (derived.isEmpty()) {
      return given;
    }
    List<Rows.Column> columns = new ArrayList<>(given.columns());
    derived.forEach(each -> columns.add(each.column(new Rows(1, columns), cancelCheck)));
    return new Rows(1, columns);
  }

  /** With a blank for each derived one that the plan does not use, lest its length be shown. */
  public Rows parametersOf(Plan plan, Rows all) {
    if (derived.isEmpty()) {
      return all;
    }
    Set<Integer> used =
        Needs.terms(plan.steps())
            .filter(Expr.Parameter.class::isInstance)
            .map(term -> ((Expr.Parameter) term).index())
            .collect(Collectors.toSet());
    List<Rows.Column> columns = new ArrayList<>(all.columns());
    IntStream.range(columns.size() - derived.size(), columns.size())
        .filter(index -> !used.contains(index))
        .forEach(index -> columns.set(index, Derived.BLANK));
    return new Rows(1, columns);
  }

  /** With a blank for each list that the plan does not read. */
  public static List<Rows> valuesOf(Plan plan, List<Rows> all) {
    List<Rows> sent = new ArrayList<>(all.stream().map(rows -> Rows.NO_PARAMETERS).toList());
    for (Step step : plan.steps()) {
      if (step instanceof Step.Values values) {
        sent.set(values.index(), all.get(values.index()));
      }
    }
    return sent;
  }
}
