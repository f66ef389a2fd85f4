package dev.tacitdb.planner;

import dev.tacitdb.planner.binding.Bound;
import dev.tacitdb.planner.finish.Allowance;
import dev.tacitdb.planner.optimize.Optimized;
import dev.tacitdb.planner.optimize.logical.ConstantTest;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.planner.split.Division;
import dev.tacitdb.planner.split.DriverPlan;
import dev.tacitdb.planner.value.TypedNull;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that is settled about a statement's shape.
 *
 * @param parts the approved plan of each of the division's parts
 * @param slots of each table that it reads, when it was planned
 */
record Prepared(Bound bound, Division division, List<Optimized> parts, Map<Integer, Long> slots) {
  /** A table this small is planned the same whatever its size. */
  private static final long SMALL_TABLE_SLOTS = 64;

  static Prepared of(Bound bound, Division division, List<Optimized> parts, Catalog catalog) {
    Map<Integer, Long> slots = new HashMap<>();
    for (Step step : bound.plan().steps()) {
      if (step instanceof Step.Scan scan) {
        slots.put(scan.table(), slotsOf(catalog, scan.table()));
      }
    }
    return new Prepared(bound, division, parts, slots);
  }

  /** Whether its plans are those for a statement of its shape that has these secrets. */
  boolean serves(Shape shape, List<@Nullable Object> arguments) {
    if (!bound.accepts(shape, arguments)
        && !bound.accepts(shape, TypedNull.asSpecimens(arguments))) {
      return false;
    }
    for (Optimized part : parts) {
      for (ConstantTest test : part.constantTests()) {
        if (!test.holdsFor(index -> bound.parameter(index, shape, arguments))) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether a table that it reads has doubled or halved. */
  boolean isOutgrown(Catalog catalog) {
    for (Map.Entry<Integer, Long> then : slots.entrySet()) {
      long now = slotsOf(catalog, then.getKey());
      if (now >= 2 * then.getValue() || then.getValue() >= 2 * now) {
        return true;
      }
    }
    return false;
  }

  private static long slotsOf(Catalog catalog, int table) {
    return Math.max(catalog.table(table).slots(), SMALL_TABLE_SLOTS);
  }

  boolean isStale() {
    for (Optimized part : parts) {
      if (part.isStale()) {
        return true;
      }
    }
    return false;
  }

  /** A Run or a Split, for a statement of this shape. */
  Command command(Shape shape, List<List<@Nullable Object>> argumentRows, Allowance allowance) {
    Command.Run whole = bound.run(bound.plan(), shape, argumentRows);
    Rows parameters = division.parameters(whole.parameters(), allowance::checkNotCanceled);
    DriverPlan driver = division.driver();
    if (driver == null) {
      return new Command.Run(
          parts.get(0).plan(), parameters, whole.values(), whole.counts(), whole.columns());
    }
    Function<Plan, Rows> sent = plan -> division.parametersOf(plan, parameters);
    List<Command.Run> fetches = new ArrayList<>();
    for (Optimized part : parts) {
      Plan plan = part.plan();
      List<Command.ResultColumn> columns =
          driver.typesOf(fetches.size()).stream()
              .map(type -> new Command.ResultColumn("", type, true, null, null))
              .toList();
      List<Rows> values = Division.valuesOf(plan, whole.values());
      fetches.add(new Command.Run(plan, sent.apply(plan), values, whole.counts(), columns));
    }
    Plan last = driver.back() == null ? null : driver.back().plan();
    Command.Run back =
        last == null
            ? null
            : new Command.Run(last, sent.apply(last), List.of(), List.of(), whole.columns());
    return new Command.Split(
        fetches, driver, back, parameters, whole.values(), whole.counts(), whole.columns(), null);
  }
}
