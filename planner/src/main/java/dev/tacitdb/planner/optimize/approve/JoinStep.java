package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.optimize.logical.Conjuncts;
import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.optimize.problem.JoinGraph.Edge;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Writes one join of a block as steps. */
record JoinStep(Steps steps, Point point, Edge edge, Step.Lookup lookup, Flow left, Flow right) {
  /**
   * Joins the sides and applies the conditions that are due, leaving only the needed columns.
   *
   * @param dependent the right side's member, unless the join is INNER
   */
  Flow write(Block.@Nullable Member dependent, List<Expr> conditions, List<Integer> needed) {
    List<Expr> residual = dependent == null ? conditions : dependent.residual();
    Set<Integer> wanted = new TreeSet<>(needed);
    Expressions.columns(residual).forEach(column -> wanted.add(column.index()));
    Expressions.columns(conditions).forEach(column -> wanted.add(column.index()));
    List<Integer> carry = new ArrayList<>();
    Flow pair = pair(wanted, carry);
    int step =
        steps.add(
            new Step.Join(
                left.step(),
                right.step(),
                edge.kind(),
                keys(),
                carry,
                pair.resolve(Conjuncts.condition(residual)),
                edge.rightUnique(),
                lookup),
            point);
    if (dependent == null) {
      return steps.keep(pair.at(step), needed);
    }
    boolean extendsRow = edge.kind() == JoinKind.LEFT || edge.kind() == JoinKind.FULL;
    Flow joined = extendsRow ? pair : withMark(dependent.mark());
    return steps.keep(steps.filter(joined.at(step), conditions, point), needed);
  }

  List<Step.JoinKey> keys() {
    return edge.keys().stream()
        .map(
            key ->
                new Step.JoinKey(
                    left.position(key.left()), right.position(key.right()), key.nullsEqual()))
        .toList();
  }

  JoinStep withSides(int newLeft, int newRight) {
    return new JoinStep(steps, point, edge, lookup, left.at(newLeft), right.at(newRight));
  }

  /** The row that the residual sees. Adds the right side's part of it to {@code carry}. */
  private Flow pair(Set<Integer> wanted, List<Integer> carry) {
    List<SqlType> types = new ArrayList<>(left.types());
    Map<Integer, Integer> positions = new HashMap<>(left.positions());
    Map<Integer, Integer> moved = keysOnLeft();
    for (int column : wanted) {
      Integer from = right.positions().get(column);
      if (from != null) {
        if (moved.putIfAbsent(from, types.size()) == null) {
          carry.add(from);
          types.add(right.types().get(from));
        }
        positions.put(column, moved.get(from));
      }
    }
    return new Flow(left.step(), types, positions);
  }

  /** An inner join's left key stands in for its right: that saves carrying it, and keeps order. */
  private Map<Integer, Integer> keysOnLeft() {
    Map<Integer, Integer> moved = new HashMap<>();
    for (Step.JoinKey key : keys()) {
      if (edge.kind() == JoinKind.INNER
          && left.types().get(key.left()).equals(right.types().get(key.right()))) {
        moved.put(key.right(), key.left());
      }
    }
    return moved;
  }

  private Flow withMark(@Nullable Column mark) {
    if (mark == null) {
      return left;
    }
    List<SqlType> types = new ArrayList<>(left.types());
    Map<Integer, Integer> positions = new HashMap<>(left.positions());
    positions.put(mark.index(), types.size());
    types.add(mark.type());
    return new Flow(left.step(), types, positions);
  }
}
