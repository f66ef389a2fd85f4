package dev.tacitdb.planner.relational;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;

/** A recursive query: its left input's rows, and those that its right makes of each round's. */
public final class Recursion extends BiRel {
  private final int number;
  private final boolean all;

  Recursion(RelNode seed, RelNode next, int number, boolean all) {
    super(seed.getCluster(), seed.getCluster().traitSet(), seed, next);
    this.number = number;
    this.all = all;
  }

  /** That of its {@link WorkingTable}. */
  public int number() {
    return number;
  }

  public boolean all() {
    return all;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Recursion(inputs.get(0), inputs.get(1), number, all);
  }

  @Override
  protected RelDataType deriveRowType() {
    return left.getRowType();
  }
}
