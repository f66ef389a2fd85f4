package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.optimize.access.Draft;
import dev.tacitdb.planner.optimize.logical.Conjuncts;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A plan in the making. */
final class Steps implements Draft {
  private final SharedSteps steps = new SharedSteps();
  private final Map<Integer, List<Point>> points = new HashMap<>();
  private final boolean reusesOrder;

  Steps(boolean reusesOrder) {
    this.reusesOrder = reusesOrder;
  }

  @Override
  public int add(Step step) {
    boolean usesOrder =
        step instanceof Step.Sort
            || step instanceof Sweep
            || step instanceof Step.Join
            || (step instanceof Step.Aggregate aggregate && !aggregate.keys().isEmpty());
    return steps.add(usesOrder && !reusesOrder ? StepInputs.map(step, this::forgetOrder) : step);
  }

  private int forgetOrder(int input) {
    return steps.add(new Step.Union(List.of(input)));
  }

  @Override
  public Step get(int position) {
    return steps.get(position);
  }

  /** Adds a step whose rows are those of a point. */
  int add(Step step, Point point) {
    int position = add(step);
    points.computeIfAbsent(position, unused -> new ArrayList<>()).add(point);
    return position;
  }

  /** The plan that ends with a step. */
  Approved finish(int last) {
    List<Integer> needed = steps.neededBy(last);
    Map<Integer, List<Point>> renumbered = new HashMap<>();
    for (int step = 0; step < needed.size(); step++) {
      renumbered.put(step, points.getOrDefault(needed.get(step), List.of()));
    }
    return new Approved(steps.select(needed), renumbered);
  }

  Flow filter(Flow input, List<Expr> conjuncts, Point point) {
    return conjuncts.isEmpty()
        ? input
        : input.at(
            add(
                new Step.Filter(input.step(), input.resolve(Conjuncts.condition(conjuncts))),
                point));
  }

  /** A step whose rows hold just these expressions over named columns. */
  int project(Flow input, List<? extends Expr> exprs) {
    return projectResolved(input, exprs.stream().map(input::resolve).toList());
  }

  /** Drops all but the numbered columns. */
  Flow keep(Flow input, Collection<Integer> columns) {
    return extend(input, columns, Map.of());
  }

  /** The numbered columns of the input, then the computed ones. */
  Flow extend(Flow input, Collection<Integer> columns, Map<Column, Expr> computed) {
    List<Integer> kept = columns.stream().map(input::position).distinct().sorted().toList();
    List<Expr> row = new ArrayList<>(kept.stream().map(input::columnAt).toList());
    Map<Integer, Integer> moved = new HashMap<>();
    columns.forEach(column -> moved.put(column, kept.indexOf(input.position(column))));
    computed.forEach(
        (column, expr) -> {
          moved.put(column.index(), row.size());
          row.add(input.resolve(expr));
        });
    return new Flow(projectResolved(input, row), row.stream().map(Expr::type).toList(), moved);
  }

  private int projectResolved(Flow input, List<Expr> row) {
    boolean unchanged =
        row.equals(IntStream.range(0, input.types().size()).mapToObj(input::columnAt).toList());
    return unchanged ? input.step() : add(new Step.Project(input.step(), row));
  }
}
