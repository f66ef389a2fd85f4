package dev.tacitdb.planner.optimize.logical;

import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import java.util.List;
import java.util.Optional;

/**
 * Spares a grouped subquery the groups that its join cannot use. Where the join's key comes from a
 * smaller table with a filter, the subquery's input is first semi-joined with that table.
 */
final class GroupReduction {
  private final ColumnNames names;

  GroupReduction(ColumnNames names) {
    this.names = names;
  }

  /** A filtered table, and a column of it that holds every value that a join's key can take. */
  private record KeySource(Node.Filter filter, Node.Scan scan, Column column) {}

  Node apply(Node node) {
    if (!(node instanceof Node.Join join) || join.kind() == JoinKind.FULL) {
      return node;
    }
    for (Node.Key key : join.keys()) {
      Optional<Node> reduced =
          source(join.left(), key.left()).flatMap(source -> reduce(join.right(), key, source));
      if (reduced.isPresent()) {
        return join.withInputs(join.left(), reduced.get());
      }
    }
    return node;
  }

  private static Optional<KeySource> source(Node node, Column column) {
    if (node instanceof Node.Filter filter && filter.input() instanceof Node.Scan scan) {
      return scan.outputs().contains(column)
          ? Optional.of(new KeySource(filter, scan, column))
          : Optional.empty();
    } else if (node instanceof Node.Filter || node instanceof Node.Extend) {
      return source(node.inputs().get(0), column);
    } else if (!(node instanceof Node.Join join) || join.kind() == JoinKind.FULL) {
      return Optional.empty();
    } else if (join.kind() != JoinKind.INNER && join.kind() != JoinKind.SEMI) {
      return source(join.left(), column);
    } else {
      return source(join.left(), sameValue(join, column, true))
          .or(() -> source(join.right(), sameValue(join, column, false)));
    }
  }

  /** The column that the join's keys equate with the given one on one side, or else that one. */
  private static Column sameValue(Node.Join join, Column column, boolean onLeft) {
    return join.keys().stream()
        .filter(key -> (onLeft ? key.right() : key.left()).equals(column))
        .map(key -> onLeft ? key.left() : key.right())
        .findFirst()
        .orElse(column);
  }

  private Optional<Node> reduce(Node node, Node.Key key, KeySource source) {
    if (node instanceof Node.Filter || node instanceof Node.Extend) {
      return reduce(node.inputs().get(0), key, source).map(input -> node.mapInputs(old -> input));
    } else if (node instanceof Node.Aggregate aggregate
        && aggregate.keys().contains(key.right())
        && isWorthReducing(aggregate.input(), key.right(), source)) {
      return Optional.of(node.mapInputs(input -> semiJoin(input, key, source)));
    }
    return Optional.empty();
  }

  /** Not where the groups are in a table's own order, which makes them cheaper than a lookup. */
  private static boolean isWorthReducing(Node input, Column column, KeySource source) {
    return scanOf(input, column)
        .filter(scan -> scan.table().slots() > 2 * source.scan().table().slots())
        .filter(scan -> hasJoin(input) || !leadsOrder(scan, column))
        .isPresent();
  }

  private static Optional<Node.Scan> scanOf(Node node, Column column) {
    if (node instanceof Node.Scan scan && scan.outputs().contains(column)) {
      return Optional.of(scan);
    }
    return node.inputs().stream().flatMap(input -> scanOf(input, column).stream()).findFirst();
  }

  private static boolean hasJoin(Node node) {
    return node instanceof Node.Join || node.inputs().stream().anyMatch(GroupReduction::hasJoin);
  }

  private static boolean leadsOrder(Node.Scan scan, Column column) {
    int ordinal = scan.ordinals().get(scan.outputs().indexOf(column));
    return scan.table().storageKey().get(0) == ordinal;
  }

  private Node semiJoin(Node input, Node.Key key, KeySource source) {
    if (input instanceof Node.Extend extend && !extend.computed().containsKey(key.right())) {
      return input.mapInputs(below -> semiJoin(below, key, source));
    }
    Node.Scan scan = source.scan();
    List<Column> copies = names.fresh(scan.outputs().stream().map(Column::type).toList());
    Node table =
        new Node.Filter(
            new Node.Scan(scan.table(), scan.alias(), copies, scan.ordinals()),
            Expressions.substitute(
                source.filter().conjuncts(), column -> copies.get(scan.outputs().indexOf(column))));
    Column copy = copies.get(scan.outputs().indexOf(source.column()));
    var keys = List.of(new Node.Key(key.right(), copy, key.nullsEqual()));
    return new Node.Join(JoinKind.SEMI, input, table, keys, List.of(), null);
  }
}
