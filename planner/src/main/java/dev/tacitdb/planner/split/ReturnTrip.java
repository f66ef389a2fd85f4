package dev.tacitdb.planner.split;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.util.List;
import java.util.OptionalInt;

/**
 * How the driver's rows go back to the engine, to be written or to draw on a sequence. The plan
 * compacts nothing, so it reveals nothing.
 *
 * @param plan its one list of values has the columns that the driver sends, then whether the row is
 *     real. A NULL there makes it fail
 * @param places for each of those columns, that of the sink's row into which it goes
 * @param returning what the driver makes of the engine's reply, if anything. For a query, each of
 *     the reply's rows follows the columns that the driver has kept of its own
 */
public record ReturnTrip(Plan plan, List<Integer> places, List<Expr> returning) {
  public boolean writes() {
    return plan.sink() instanceof Plan.Write;
  }

  /** Of the columns that are sent, which come first in the driver's rows. */
  public List<SqlType> types() {
    return ((Step.Values) plan.steps().get(0)).types().subList(0, places.size());
  }

  /** Whether the batch's widths depend on those of the stored columns. */
  public boolean hasText() {
    return types().stream().anyMatch(type -> type.words() == 0);
  }

  /** The public width of a text: its stored column's, or else that of the widest there is. */
  public int words(int column, Catalog catalog) {
    var write = (Plan.Write) plan.sink();
    Catalog.Table target = catalog.table(write.table());
    OptionalInt stored = write.columnAt(places.get(column), target);
    if (stored.isPresent()) {
      return target.columns().get(stored.getAsInt()).words();
    }
    return catalog.tables().stream()
        .flatMap(table -> table.columns().stream())
        .mapToInt(Catalog.Column::words)
        .max()
        .orElse(0);
  }
}
