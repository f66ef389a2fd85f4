package dev.tacitdb.protocol.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The positions by which a step names its inputs. */
public final class StepInputs {
  private StepInputs() {}

  public static List<Integer> of(Step step) {
    List<Integer> inputs = new ArrayList<>();
    map(
        step,
        input -> {
          inputs.add(input);
          return input;
        });
    return inputs;
  }

  /** The same step, with other inputs. */
  public static Step map(Step step, IntUnaryOperator to) {
    return switch (StepKind.of(step)) {
      case SCAN, VALUES, ONE_ROW, WORKING_TABLE -> step;
      case PROBE -> {
        var p = (Step.Probe) step;
        yield new Step.Probe(
            to.applyAsInt(p.input()), p.inputKey(), p.table(), p.columns(), p.key(), p.paths());
      }
      case RANGE -> {
        var r = (Step.Range) step;
        yield new Step.Range(
            to.applyAsInt(r.input()),
            r.table(),
            r.columns(),
            r.shape(),
            r.offset(),
            r.count(),
            r.paths());
      }
      case SEARCH -> {
        var s = (Step.Search) step;
        yield new Step.Search(
            to.applyAsInt(s.input()),
            s.table(),
            s.columns(),
            s.column(),
            s.sought(),
            s.lower(),
            s.upper());
      }
      case FILTER -> {
        var filter = (Step.Filter) step;
        yield new Step.Filter(to.applyAsInt(filter.input()), filter.condition());
      }
      case PROJECT -> {
        var project = (Step.Project) step;
        yield new Step.Project(to.applyAsInt(project.input()), project.expressions());
      }
      case COMPACT -> {
        var compact = (Step.Compact) step;
        yield new Step.Compact(to.applyAsInt(compact.input()), compact.methods());
      }
      case SORT -> {
        var sort = (Step.Sort) step;
        yield new Step.Sort(to.applyAsInt(sort.input()), sort.keys());
      }
      case LIMIT -> {
        var limit = (Step.Limit) step;
        yield new Step.Limit(to.applyAsInt(limit.input()), limit.offset(), limit.count());
      }
      case AGGREGATE -> {
        var a = (Step.Aggregate) step;
        yield new Step.Aggregate(to.applyAsInt(a.input()), a.keys(), a.calls(), a.grouping());
      }
      case SWEEP -> {
        var sweep = (Sweep) step;
        yield sweep.over(to.applyAsInt(sweep.input()), IntUnaryOperator.identity());
      }
      case RECURSION -> {
        var r = (Step.Recursion) step;
        yield new Step.Recursion(to.applyAsInt(r.seed()), to.applyAsInt(r.next()), r.all(), r.id());
      }
      case UNION ->
          new Step.Union(((Step.Union) step).inputs().stream().map(to::applyAsInt).toList());
      case JOIN -> {
        var j = (Step.Join) step;
        yield new Step.Join(
            to.applyAsInt(j.left()),
            to.applyAsInt(j.right()),
            j.kind(),
            j.keys(),
            j.carry(),
            j.residual(),
            j.rightUnique(),
            j.lookup());
      }
    };
  }
}
