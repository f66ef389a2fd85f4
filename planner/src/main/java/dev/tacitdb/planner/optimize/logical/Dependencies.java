package dev.tacitdb.planner.optimize.logical;

import com.google.common.collect.Streams;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The functional dependencies among the live rows of an operator, with NULL equal to NULL. They may
 * pass through columns that the operator no longer yields.
 */
public final class Dependencies {
  /** Stands in the identity of rows that no columns are known to tell apart. Nothing implies it. */
  private static final Column UNKNOWN = new Column(-1, SqlType.BIGINT);

  private record Dependency(Collection<Column> from, Collection<Column> to) {}

  private final List<Dependency> dependencies = new ArrayList<>();

  /** No two rows agree on all of these. */
  private final Set<Column> identity = new HashSet<>();

  private Dependencies() {}

  public static Dependencies of(Node node) {
    if (node instanceof Node.Scan scan) {
      return ofScan(scan);
    } else if (node instanceof Node.Source source && source.step() instanceof Step.OneRow) {
      return new Dependencies();
    } else if (node instanceof Node.Source || node instanceof Node.Union) {
      return unknown();
    } else if (node instanceof Node.Join join) {
      return ofJoin(join);
    } else if (node instanceof Node.Aggregate aggregate) {
      return ofAggregate(aggregate);
    }
    Dependencies result = of(node.inputs().get(0));
    if (node instanceof Node.Filter filter) {
      filter.conjuncts().forEach(result::assume);
    } else if (node instanceof Node.Swept swept && swept.sweep().keepsRows()) {
      Streams.forEachPair(
          swept.added().stream(),
          swept.sweep().added().stream(),
          (column, added) -> result.learn(swept, column, added));
    } else if (node instanceof Node.Extend extend) {
      extend.computed().forEach(result::compute);
    } else if (!(node instanceof Node.Sort
        || node instanceof Node.Limit
        || node instanceof Node.Shared)) {
      return unknown();
    }
    return result;
  }

  /** Whether no two rows agree on all the columns. With none: whether there is one row at most. */
  public boolean isUnique(Collection<Column> columns) {
    return closure(columns).containsAll(identity);
  }

  /** All that rows agree on if they agree on the given columns. */
  Set<Column> closure(Collection<Column> columns) {
    Set<Column> known = new HashSet<>(columns);
    List<Dependency> unused = new ArrayList<>(dependencies);
    for (int before = -1; before != unused.size(); ) {
      before = unused.size();
      List<Dependency> still = new ArrayList<>();
      for (Dependency dependency : unused) {
        if (known.containsAll(dependency.from())) {
          known.addAll(dependency.to());
        } else {
          still.add(dependency);
        }
      }
      unused = still;
    }
    return known;
  }

  private static Dependencies unknown() {
    var result = new Dependencies();
    result.identity.add(UNKNOWN);
    return result;
  }

  private static Dependencies ofScan(Node.Scan scan) {
    if (!scan.ordinals().containsAll(scan.table().storageKey())) {
      return unknown();
    }
    var result = new Dependencies();
    result.identity.addAll(columns(scan, scan.table().storageKey()));
    result.add(List.copyOf(result.identity), scan.outputs());
    for (Catalog.Index index : scan.table().indexes()) {
      // Any number of rows may have a NULL in a unique index.
      boolean hasNulls =
          index.columns().stream().anyMatch(c -> scan.table().columns().get(c).nullable());
      if (index.unique() && !hasNulls && scan.ordinals().containsAll(index.columns())) {
        result.add(columns(scan, index.columns()), scan.outputs());
      }
    }
    return result;
  }

  private static List<Column> columns(Node.Scan scan, List<Integer> ordinals) {
    return ordinals.stream().map(scan.ordinals()::indexOf).map(scan.outputs()::get).toList();
  }

  private static Dependencies ofAggregate(Node.Aggregate aggregate) {
    Dependencies result = aggregate.keys().isEmpty() ? new Dependencies() : of(aggregate.input());
    result.identity.clear();
    result.identity.addAll(aggregate.keys());
    result.add(aggregate.keys(), aggregate.calls().keySet());
    return result;
  }

  private static Dependencies ofJoin(Node.Join join) {
    if (join.kind() == JoinKind.FULL) {
      return unknown();
    }
    Dependencies result = of(join.left());
    if (join.kind() == JoinKind.INNER) {
      Dependencies right = of(join.right());
      result.dependencies.addAll(right.dependencies);
      result.identity.addAll(right.identity);
      join.keys().forEach(key -> result.equate(key.left(), key.right()));
    } else if (join.kind() == JoinKind.LEFT && of(join.right()).isUnique(join.rightKeys())) {
      // The left columns that the condition reads decide which row, if any, is the partner.
      Set<Column> read = Expressions.columns(join.residual());
      read.retainAll(join.left().columns());
      join.keys().forEach(key -> read.add(key.left()));
      if (join.residual().stream().anyMatch(Expr::isRandom)) {
        read.addAll(result.identity);
      }
      result.add(read, join.right().columns());
    } else if (join.kind() == JoinKind.LEFT) {
      result.identity.add(UNKNOWN);
    }
    return result;
  }

  /** A partition and a number within it tell the row. */
  private void learn(Node.Swept swept, Column result, Sweep.Added added) {
    if (added.numbersRows()) {
      List<Column> key = new ArrayList<>(swept.named(swept.sweep().partition()));
      key.add(result);
      add(key, swept.columns());
      if (identity.remove(UNKNOWN)) {
        identity.addAll(key);
      }
      add(key, List.copyOf(identity));
    }
  }

  private void assume(Expr conjunct) {
    if (conjunct instanceof Expr.Call call && call.operator() == Operator.EQUAL) {
      equate(call.arguments().get(0), call.arguments().get(1));
    }
  }

  private void equate(Expr first, Expr second) {
    if (first instanceof Column column) {
      compute(column, second);
    }
    if (second instanceof Column column) {
      compute(column, first);
    }
  }

  /** A value that is drawn follows from no column. */
  private void compute(Column column, Expr expr) {
    if (!Expr.isRandom(expr) && !Expr.isVolatile(expr)) {
      add(Expressions.columns(expr), List.of(column));
    }
  }

  private void add(Collection<Column> from, Collection<Column> to) {
    dependencies.add(new Dependency(from, to));
  }
}
