package dev.tacitdb.planner.relational;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.Words;
import java.util.Collection;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;

/** The names that PostgreSQL takes for values, though no table has such a column. */
public final class MissingColumns {
  private static final Set<String> SYSTEM_COLUMNS = Words.of("cmax cmin ctid tableoid xmax xmin");

  private MissingColumns() {}

  /** Throws unless the name, which is no column, is the user's mistake. */
  public static void refuseUnsupported(SqlIdentifier name, Collection<String> tables) {
    if (SYSTEM_COLUMNS.contains(Names.last(name))) {
      throw Refusal.unsupported("The system column " + Names.last(name));
    } else if (name.isSimple() && tables.contains(name.getSimple())) {
      throw Refusal.unsupported("A whole row as a value");
    }
  }
}
