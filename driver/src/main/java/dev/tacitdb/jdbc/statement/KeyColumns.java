package dev.tacitdb.jdbc.statement;

import com.google.common.primitives.Ints;
import dev.tacitdb.driver.session.DatabaseSession;
import dev.tacitdb.jdbc.value.Bounds;
import dev.tacitdb.planner.Command.ResultColumn;
import dev.tacitdb.planner.syntax.GeneratedKeys;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The generated keys that an application asks for. With neither names nor positions they are all of
 * the table's columns, as in pgjdbc.
 */
public record KeyColumns(boolean wanted, List<String> names, List<Integer> positions) {
  public static final KeyColumns NONE = new KeyColumns(false, List.of(), List.of());

  public static KeyColumns of(int generatedKeys) throws SQLException {
    Bounds.oneOf(
        "choice of generated keys",
        generatedKeys,
        Statement.RETURN_GENERATED_KEYS,
        Statement.NO_GENERATED_KEYS);
    return new KeyColumns(generatedKeys == Statement.RETURN_GENERATED_KEYS, List.of(), List.of());
  }

  public static KeyColumns of(String @Nullable [] names) {
    return names == null || names.length == 0
        ? NONE
        : new KeyColumns(true, List.of(names), List.of());
  }

  public static KeyColumns of(int @Nullable [] positions) {
    return positions == null || positions.length == 0
        ? NONE
        : new KeyColumns(true, List.of(), List.copyOf(Ints.asList(positions)));
  }

  /** A write that returns the keys, unless it returns something already. */
  String addTo(String write, DatabaseSession session) throws SQLException {
    String asked = GeneratedKeys.asked(write, names);
    if (positions.isEmpty()) {
      return asked;
    }
    List<ResultColumn> all = session.describe(session.parse(asked)).columns();
    var picked = new ArrayList<String>();
    for (int position : positions) {
      picked.add(all.get(Bounds.index("column", position, all.size())).label());
    }
    return GeneratedKeys.asked(write, picked);
  }
}
