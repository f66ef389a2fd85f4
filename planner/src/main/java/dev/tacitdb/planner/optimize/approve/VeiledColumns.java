package dev.tacitdb.planner.optimize.approve;

import com.google.common.collect.Streams;
import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Foresees which operators will be oblivious for the sake of an encoding, so that they are priced
 * as such. The rule on an approved plan's steps has the last word.
 */
final class VeiledColumns {
  private final Set<Column> veiled = new HashSet<>();

  /** Takes in an operator, after its inputs. Says whether it would unveil a column. */
  boolean add(Node node, @Nullable Block block) {
    if (block != null) {
      return has(block.read());
    } else if (node instanceof Node.Scan scan) {
      for (int i = 0; i < scan.outputs().size(); i++) {
        mark(scan.outputs().get(i), scan.table().isVeiled(scan.ordinals().get(i)));
      }
    } else if (node instanceof Node.Extend extend) {
      extend.computed().forEach((column, expr) -> mark(column, has(Expressions.columns(expr))));
    } else if (node instanceof Node.Union union) {
      for (Node.Branch branch : union.branches()) {
        for (int i = 0; i < union.outputs().size(); i++) {
          mark(union.outputs().get(i), veiled.contains(branch.columns().get(i)));
        }
      }
    } else if (node instanceof Node.Aggregate aggregate) {
      aggregate.calls().forEach((column, call) -> mark(column, has(call.columns())));
      return has(aggregate.keys())
          || aggregate.calls().values().stream().anyMatch(c -> c.distinct() && has(c.columns()));
    } else if (node instanceof Node.Swept swept) {
      Sweep sweep = swept.sweep();
      Streams.forEachPair(
          swept.added().stream(),
          sweep.added().stream(),
          (column, added) -> mark(column, has(swept.named(added.sources()))));
      return has(swept.named(sweep.deciding()));
    }
    return node instanceof Node.Sort sort && has(sort.reads());
  }

  private boolean has(Collection<Column> columns) {
    return !Collections.disjoint(veiled, columns);
  }

  private void mark(Column column, boolean isVeiled) {
    if (isVeiled) {
      veiled.add(column);
    }
  }
}
