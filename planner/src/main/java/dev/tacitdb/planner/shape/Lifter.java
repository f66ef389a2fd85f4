package dev.tacitdb.planner.shape;

import dev.tacitdb.planner.syntax.SqlLock;
import dev.tacitdb.planner.syntax.SqlWrite;
import dev.tacitdb.planner.syntax.Statement;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/**
 * Lifts the constants out of a statement before Calcite validates it, so that nothing Calcite does
 * can depend on them.
 */
public final class Lifter {
  private Lifter() {}

  /** Leaves the tree as it is, and gives the same slots each time. */
  public static Shape lift(Statement.Data statement, Environment environment) {
    var slots = new Slots(environment);
    var queries = new QueryLifter(slots);
    SqlNode tree = statement.tree();
    Shape.Locks locks = Shape.Locks.NONE;
    if (tree instanceof SqlLock lock) {
      locks = LockedTables.of(lock);
      if (locks.isStatement()) {
        return slots.shape(new Shape.Reply(locks), List.of());
      }
      tree = lock.operand(0);
    }
    return tree instanceof SqlWrite write
        ? new WriteLifter(slots, queries, write, locks).lift()
        : slots.shape(new Shape.Reply(locks), List.of(new Shape.Query(queries.lift(tree))));
  }
}
