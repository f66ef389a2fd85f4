package dev.tacitdb.planner.optimize.logical;

import static dev.tacitdb.planner.optimize.logical.Expressions.predicate;

import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Step.AggregateFunction;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Groups a join's right side by its keys where that keeps the meaning. The join then becomes a
 * lookup, which is cheaper than listing the pairs and does not reveal their number.
 */
final class EarlyGrouping {
  private final ColumnNames names;

  EarlyGrouping(ColumnNames names) {
    this.names = names;
  }

  Node apply(Node node) {
    if (node instanceof Node.Join join
        && !join.yieldsRight()
        && !join.residual().isEmpty()
        && !isRightUnique(join)) {
      return compareWithExtremes(join);
    } else if (node instanceof Node.Aggregate aggregate
        && aggregate.input() instanceof Node.Join join
        && groupsByLeftRow(aggregate, join)) {
      return groupBeforeJoin(aggregate, join);
    }
    return node;
  }

  private static boolean isRightUnique(Node.Join join) {
    return Dependencies.of(join.right()).isUnique(join.rightKeys());
  }

  /** Some partner satisfies an inequality just if the least or the greatest does. */
  private Node compareWithExtremes(Node.Join join) {
    Set<Column> left = join.left().columns();
    List<Expr> onPairs =
        join.residual().stream().filter(part -> !Expressions.readsOnly(part, left)).toList();
    Map<Column, Node.Call> calls = new LinkedHashMap<>();
    List<Expr> residual = new ArrayList<>(join.residual());
    if (!onPairs.isEmpty()) {
      Optional<Comparison> inequality =
          Comparison.between(onPairs.get(0), left, join.right().columns())
              .filter(found -> !found.isEquality() && found.right() instanceof Column);
      if (onPairs.size() > 1 || inequality.isEmpty()) {
        return join;
      }
      residual.set(residual.indexOf(onPairs.get(0)), onExtremes(inequality.get(), calls));
      if (join.keys().isEmpty() && residual.stream().anyMatch(Expressions::canFault)) {
        // An empty right side has become a row of NULLs, with which nothing may be computed.
        Column extreme = calls.keySet().iterator().next();
        residual.add(0, predicate(Operator.NOT, predicate(Operator.IS_NULL, extreme)));
      }
    } else if (join.keys().isEmpty()) {
      // Grouped by nothing, an empty right side would still have a row.
      return join;
    }
    return new Node.Join(
        join.kind(), join.left(), group(join, calls), join.keys(), residual, join.mark());
  }

  private Expr onExtremes(Comparison inequality, Map<Column, Node.Call> calls) {
    return switch (inequality.operator()) {
      case LESS, LESS_OR_EQUAL -> onExtreme(inequality, AggregateFunction.MAX, calls);
      case GREATER, GREATER_OR_EQUAL -> onExtreme(inequality, AggregateFunction.MIN, calls);
      default ->
          predicate(
              Operator.OR,
              onExtreme(inequality, AggregateFunction.MIN, calls),
              onExtreme(inequality, AggregateFunction.MAX, calls));
    };
  }

  private Expr onExtreme(
      Comparison inequality, AggregateFunction function, Map<Column, Node.Call> calls) {
    Column extreme = names.fresh(inequality.right().type());
    calls.put(extreme, new Node.Call(function, (Column) inequality.right(), false));
    return predicate(inequality.operator(), inequality.left(), extreme);
  }

  /** Whether each group is one left row of an outer join, and the calls read only its partners. */
  private static boolean groupsByLeftRow(Node.Aggregate aggregate, Node.Join join) {
    if (join.kind() != JoinKind.LEFT || join.keys().isEmpty() || !join.residual().isEmpty()) {
      return false;
    }
    Set<Column> right = join.right().columns();
    return !aggregate.keys().isEmpty()
        && aggregate.keys().stream().noneMatch(right::contains)
        && aggregate.calls().values().stream().allMatch(call -> right.containsAll(call.columns()))
        && Dependencies.of(join.left()).isUnique(aggregate.keys())
        && !isRightUnique(join);
  }

  private Node groupBeforeJoin(Node.Aggregate aggregate, Node.Join join) {
    Map<Column, Node.Call> calls = new LinkedHashMap<>();
    Map<Column, Expr> counts = new LinkedHashMap<>();
    aggregate
        .calls()
        .forEach(
            (result, call) -> {
              boolean countsRows = call.function() == AggregateFunction.COUNT_ROWS;
              if (countsRows || call.function() == AggregateFunction.COUNT) {
                // A left row without partners is one padded row, which has no values.
                Column count = names.fresh(result.type());
                Expr alone = new Expr.Constant(countsRows ? 1 : 0, result.type());
                calls.put(count, call);
                counts.put(
                    result, new Expr.Call(Operator.COALESCE, List.of(count, alone), result.type()));
              } else {
                calls.put(result, call);
              }
            });
    return Node.extend(join.withInputs(join.left(), group(join, calls)), counts);
  }

  private static Node group(Node.Join join, Map<Column, Node.Call> calls) {
    return new Node.Aggregate(join.right(), join.rightKeys().stream().distinct().toList(), calls);
  }
}
