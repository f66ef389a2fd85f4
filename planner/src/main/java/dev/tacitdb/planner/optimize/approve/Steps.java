package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.optimize.logical.Conjuncts;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The steps of a plan in the making. Equal steps are one, so a repeated subplan runs once. */
final class Steps {
  private final Map<Step, Integer> positions = new LinkedHashMap<>();

  List<Step> list() {
    return List.copyOf(positions.keySet());
  }

  int add(Step step) {
    return positions.computeIfAbsent(step, unused -> positions.size());
  }

  Flow filter(Flow input, List<Expr> conjuncts) {
    return conjuncts.isEmpty()
        ? input
        : input.at(
            add(new Step.Filter(input.step(), input.resolve(Conjuncts.condition(conjuncts)))));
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
