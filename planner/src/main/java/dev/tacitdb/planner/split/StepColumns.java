package dev.tacitdb.planner.split;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepExpressions;
import dev.tacitdb.protocol.plan.StepKind;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which columns of its inputs a step needs, and which a filter may reach through it. */
final class StepColumns {
  private StepColumns() {}

  /** The input's column that may be filtered in place of one of the step's. */
  static OptionalInt filterable(Step step, int column, int inputWidth, boolean canFault) {
    if (step instanceof Step.Aggregate aggregate && column < aggregate.keys().size()) {
      return OptionalInt.of(aggregate.keys().get(column));
    }
    boolean passes =
        (step instanceof Step.Union && !Marks.isMark(step))
            || (step instanceof Sweep sweep
                && column < inputWidth
                && sweep.commutesWithFilterOn(column, canFault));
    return passes ? OptionalInt.of(column) : OptionalInt.empty();
  }

  /** The columns of its inputs from which a step, other than a join, makes the needed ones. */
  static Set<Integer> read(Step step, Set<Integer> needed, int inputWidth) {
    Set<Integer> read = new HashSet<>();
    Expressions.columns(StepExpressions.of(step)).forEach(column -> read.add(column.index()));
    read.addAll(
        switch (StepKind.of(step)) {
          case PROJECT -> Set.<Integer>of();
          case AGGREGATE -> read((Step.Aggregate) step);
          case RECURSION -> IntStream.range(0, inputWidth).boxed().toList();
          case SWEEP -> plus(needed, ((Sweep) step).columns().stream());
          case SCAN, PROBE, RANGE, SEARCH, VALUES, ONE_ROW, WORKING_TABLE -> needed;
          case FILTER, COMPACT, SORT, LIMIT, JOIN, UNION -> needed;
        });
    read.removeIf(column -> column < 0 || column >= inputWidth);
    return read;
  }

  private static List<Integer> read(Step.Aggregate aggregate) {
    return plus(
        aggregate.keys(), aggregate.calls().stream().flatMap(call -> call.columns().stream()));
  }

  private static List<Integer> plus(Collection<Integer> first, Stream<Integer> more) {
    return Stream.concat(first.stream(), more).toList();
  }
}
