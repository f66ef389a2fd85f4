package dev.tacitdb.planner.optimize.forecast;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.optimize.approve.Widths;
import dev.tacitdb.planner.optimize.cost.Costs;
import dev.tacitdb.planner.optimize.logical.ConstantTest;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import dev.tacitdb.protocol.plan.StepKind;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The slots and the nanoseconds that each step of one run is expected to take. */
public final class Forecast {
  /**
   * What a run adds to its plan: the value of each LIMIT or OFFSET, and the rows of each VALUES.
   */
  public record Counts(IntToLongFunction limits, IntToLongFunction values) {
    public static final Counts TYPICAL =
        new Counts(any -> Problem.FEW_SLOTS, any -> Problem.FEW_SLOTS);

    public static Counts of(Command.Run run) {
      return new Counts(run.counts()::get, index -> run.values().get(index).count());
    }
  }

  private final Plan plan;
  private final Counts counts;
  private final List<Step> steps;
  private final Catalog catalog;
  private final Mode mode;
  private final IntFunction<OptionalDouble> liveRows;
  private final List<ConstantTest> constantTests;
  private final List<Output> outputs = new ArrayList<>();

  /** The function gives the live rows after a step, where the planner has an estimate. */
  public Forecast(
      Plan plan,
      Counts counts,
      Catalog catalog,
      Mode mode,
      IntFunction<OptionalDouble> liveRows,
      List<ConstantTest> constantTests) {
    this.constantTests = constantTests;
    this.plan = plan;
    this.counts = counts;
    this.steps = plan.steps();
    this.catalog = catalog;
    this.mode = mode;
    this.liveRows = liveRows;
    for (int step = 0; step < steps.size(); step++) {
      outputs.add(output(step, plan.plain().contains(step)));
    }
  }

  /** Those on which the plan depends. */
  public List<ConstantTest> constantTests() {
    return constantTests;
  }

  public double slots(int step) {
    return outputs.get(step).slots();
  }

  public int planes(int step) {
    return outputs.get(step).planes();
  }

  boolean isInOrder(int step, List<Integer> keys) {
    return outputs.get(step).side(keys).inKeyOrder();
  }

  boolean isInOrder(int step, Sweep sweep) {
    return new OperatorOutputs(mode, false, outputs.get(step), slots(step)).sortedFor(sweep).nanos()
        == 0;
  }

  public double nanos(int step) {
    return outputs.get(step).nanos();
  }

  /** Of every step and the sink. */
  public double totalNanos() {
    return sinkNanos() + outputs.stream().mapToDouble(Output::nanos).sum();
  }

  /** Of replying with the last step's rows, or of writing them. */
  public double sinkNanos() {
    Output last = outputs.get(steps.size() - 1);
    return plan.sink() instanceof Plan.Reply
        ? Costs.reply(last.slots(), last.planes())
        : Costs.write(last.slots(), last.planes());
  }

  private Output output(int position, boolean plain) {
    Step step = steps.get(position);
    List<Output> inputs = StepInputs.of(step).stream().map(outputs::get).toList();
    double slots = inputs.stream().mapToDouble(Output::slots).sum();
    Supplier<OperatorOutputs> operator =
        () ->
            new OperatorOutputs(mode, plain, inputs.get(0), liveRows.apply(position).orElse(slots));
    return switch (StepKind.of(step)) {
      case SCAN, PROBE, RANGE, SEARCH -> {
        var read = (Step.TableRead) step;
        yield read(position, new TableOutputs(catalog.table(read.table()), read, plain));
      }
      case VALUES -> {
        var values = (Step.Values) step;
        yield new Output(
            (double) counts.values().applyAsLong(values.index()),
            values.types().stream().map(Widths::of).toList(),
            List.of(),
            0);
      }
      case ONE_ROW -> new Output(1, List.of(), List.of(), 0);
      case FILTER -> operator.get().filter((Step.Filter) step);
      case PROJECT -> operator.get().project((Step.Project) step);
      case COMPACT -> operator.get().compact((Step.Compact) step);
      case SORT -> operator.get().sort((Step.Sort) step);
      case SWEEP -> operator.get().sweep((Sweep) step);
      case LIMIT -> {
        var limit = (Step.Limit) step;
        yield operator.get().limit(count(limit.offset(), 0), count(limit.count(), slots));
      }
      case AGGREGATE -> operator.get().aggregate((Step.Aggregate) step);
      case JOIN -> operator.get().join((Step.Join) step, inputs.get(1));
      case UNION ->
          new Output(
              slots, inputs.get(0).widths(), List.of(), Costs.copy(slots, inputs.get(0).planes()));
      case RECURSION, WORKING_TABLE -> throw StepKind.misplaced(step);
    };
  }

  private Output read(int position, TableOutputs table) {
    if (table.read() instanceof Step.Probe probe) {
      return table.probe(probe, slots(probe.input()));
    } else if (table.read() instanceof Step.Search search) {
      return table.search(
          search, outputs.get(search.input()).widths().size(), rowsAfterFilter(position));
    }
    return table.read() instanceof Step.Range range
        ? table.range(range, rowsIn(range, position))
        : table.scan();
  }

  /** With no limit, it is taken to hold just the rows that pass its filter. */
  private double rowsIn(Step.Range range, int position) {
    if (range.count() == Step.Limit.RESULT_BOUND) {
      return (double) mode.maxResultRows() + 1;
    } else if (range.count() != Step.Limit.ABSENT) {
      return count(range.offset(), 0) + count(range.count(), 0);
    }
    return rowsAfterFilter(position);
  }

  private double rowsAfterFilter(int position) {
    return IntStream.range(position, steps.size())
        .filter(step -> steps.get(step) instanceof Step.Filter filter && filter.input() == position)
        .mapToDouble(step -> liveRows.apply(step).orElse(0))
        .reduce(Problem.FEW_SLOTS, Math::max);
  }

  private double count(int position, double absent) {
    return position < 0 ? absent : (double) counts.limits().applyAsLong(position);
  }
}
