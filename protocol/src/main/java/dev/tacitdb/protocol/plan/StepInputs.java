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
    if (step instanceof Step.Probe probe) {
      return new Step.Probe(
          to.applyAsInt(probe.input()),
          probe.inputKey(),
          probe.table(),
          probe.columns(),
          probe.key(),
          probe.paths());
    } else if (step instanceof Step.Range range) {
      return new Step.Range(
          to.applyAsInt(range.input()),
          range.table(),
          range.columns(),
          range.shape(),
          range.offset(),
          range.count(),
          range.paths());
    } else if (step instanceof Step.Search s) {
      return new Step.Search(
          to.applyAsInt(s.input()),
          s.table(),
          s.columns(),
          s.column(),
          s.sought(),
          s.lower(),
          s.upper());
    } else if (step instanceof Step.Filter filter) {
      return new Step.Filter(to.applyAsInt(filter.input()), filter.condition());
    } else if (step instanceof Step.Project project) {
      return new Step.Project(to.applyAsInt(project.input()), project.expressions());
    } else if (step instanceof Step.Compact compact) {
      return new Step.Compact(to.applyAsInt(compact.input()), compact.methods());
    } else if (step instanceof Step.Sort sort) {
      return new Step.Sort(to.applyAsInt(sort.input()), sort.keys());
    } else if (step instanceof Step.Limit limit) {
      return new Step.Limit(to.applyAsInt(limit.input()), limit.offset(), limit.count());
    } else if (step instanceof Step.Aggregate a) {
      return new Step.Aggregate(to.applyAsInt(a.input()), a.keys(), a.calls(), a.grouping());
    } else if (step instanceof Step.Window w) {
      return new Step.Window(to.applyAsInt(w.input()), w.partition(), w.order(), w.calls());
    } else if (step instanceof Step.Recursion r) {
      return new Step.Recursion(to.applyAsInt(r.seed()), to.applyAsInt(r.next()), r.all(), r.id());
    } else if (step instanceof Step.Series s) {
      return new Step.Series(to.applyAsInt(s.input()), s.start(), s.stop(), s.stride());
    } else if (step instanceof Step.Union union) {
      return new Step.Union(union.inputs().stream().map(to::applyAsInt).toList());
    } else if (step instanceof Step.Join join) {
      return new Step.Join(
          to.applyAsInt(join.left()),
          to.applyAsInt(join.right()),
          join.kind(),
          join.keys(),
          join.carry(),
          join.residual(),
          join.rightUnique(),
          join.lookup());
    }
    return step;
  }
}
