package dev.tacitdb.planner.relational;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.sql.SqlKind;

/** The rows of a {@link Recursion}'s last round. */
public final class WorkingTable extends AbstractRelNode {
  private final int number;

  /** With the columns of the seed. */
  WorkingTable(RelNode seed, int number) {
    super(seed.getCluster(), seed.getCluster().traitSet());
    this.rowType = seed.getRowType();
    this.number = number;
  }

  public int number() {
    return number;
  }

  /** Refuses what PostgreSQL does, whose result would depend on how the rows fall into rounds. */
  static int countUses(RelNode rel, int number) {
    if (rel instanceof WorkingTable table) {
      return table.number == number ? 1 : 0;
    }
    int uses = 0;
    for (int i = 0; i < rel.getInputs().size(); i++) {
      int below = countUses(rel.getInput(i), number);
      if (below > 0 && !isMonotonic(rel, i)) {
        throw invalid("under an aggregate, on the outer side of a join, or in EXCEPT");
      }
      uses += below;
    }
    if (uses > 1) {
      throw invalid("more than once");
    }
    return uses;
  }

  private static boolean isMonotonic(RelNode rel, int input) {
    if (rel instanceof Join join) {
      return !(input == 0
          ? join.getJoinType().generatesNullsOnLeft()
          : join.getJoinType().generatesNullsOnRight());
    } else if (rel instanceof Aggregate aggregate) {
      return aggregate.getAggCallList().isEmpty();
    }
    return !(rel instanceof SetOp operation && operation.kind == SqlKind.EXCEPT && input > 0);
  }

  public static Refusal invalid(String place) {
    return new Refusal(
        SqlState.INVALID_RECURSION, "A recursive query cannot refer to itself " + place);
  }
}
