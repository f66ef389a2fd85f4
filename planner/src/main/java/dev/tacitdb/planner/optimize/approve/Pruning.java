package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.protocol.plan.Expr.Column;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The columns that an operator reads, and the operator without those that nothing reads. */
final class Pruning {
  private Pruning() {}

  static Collection<Column> read(Node node) {
    if (node instanceof Node.Filter filter) {
      return Expressions.columns(filter.conjuncts());
    } else if (node instanceof Node.Extend extend) {
      return Expressions.columns(extend.computed().values());
    } else if (node instanceof Node.Sort sort) {
      return sort.keys().stream().map(Node.SortKey::column).toList();
    } else if (node instanceof Node.Aggregate aggregate) {
      List<Column> read = new ArrayList<>(aggregate.keys());
      aggregate.calls().values().forEach(call -> read.addAll(call.columns()));
      return read;
    } else if (node instanceof Node.Window window) {
      List<Column> read = new ArrayList<>(window.partition());
      window.order().forEach(key -> read.add(key.column()));
      window.calls().values().forEach(over -> read.addAll(over.columns()));
      return read;
    } else if (node instanceof Node.Union union) {
      return union.branches().stream().flatMap(branch -> branch.columns().stream()).toList();
    }
    return List.of();
  }

  static Node prune(Node node, Set<Column> needed) {
    if (node instanceof Node.Extend extend) {
      return new Node.Extend(extend.input(), retain(extend.computed(), needed));
    } else if (node instanceof Node.Aggregate aggregate) {
      return new Node.Aggregate(
          aggregate.input(), aggregate.keys(), retain(aggregate.calls(), needed));
    } else if (node instanceof Node.Window w) {
      return new Node.Window(w.input(), w.partition(), w.order(), retain(w.calls(), needed));
    } else if (node instanceof Node.Scan scan) {
      return new Node.Scan(
          scan.table(),
          scan.alias(),
          select(scan.outputs(), scan.outputs(), needed),
          select(scan.ordinals(), scan.outputs(), needed));
    } else if (node instanceof Node.Union union) {
      List<Node.Branch> branches = new ArrayList<>();
      for (Node.Branch branch : union.branches()) {
        branches.add(
            new Node.Branch(branch.input(), select(branch.columns(), union.outputs(), needed)));
      }
      return new Node.Union(branches, select(union.outputs(), union.outputs(), needed));
    }
    return node;
  }

  private static <T> Map<Column, T> retain(Map<Column, T> definitions, Set<Column> needed) {
    Map<Column, T> kept = new LinkedHashMap<>(definitions);
    kept.keySet().retainAll(needed);
    return kept;
  }

  /** The items that stand beside needed columns. */
  private static <T> List<T> select(List<T> items, List<Column> columns, Set<Column> needed) {
    return IntStream.range(0, items.size())
        .filter(i -> needed.contains(columns.get(i)))
        .mapToObj(items::get)
        .toList();
  }
}
