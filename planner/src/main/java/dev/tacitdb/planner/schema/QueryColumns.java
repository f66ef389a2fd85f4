package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The columns of a view or a table that a query makes. */
final class QueryColumns {
  private QueryColumns() {}

  /** The first take the names that were given, and the rest their labels. */
  static List<Catalog.Column> of(List<Command.ResultColumn> results, List<String> names) {
    if (names.size() > results.size()) {
      throw new Refusal(
          SqlState.SYNTAX_ERROR,
          "There are %d names for %d columns".formatted(names.size(), results.size()));
    }
    Set<String> seen = new HashSet<>();
    List<Catalog.Column> columns = new ArrayList<>();
    for (Command.ResultColumn result : results) {
      String name = columns.size() < names.size() ? names.get(columns.size()) : result.label();
      if (!seen.add(name)) {
        throw Names.repeated(name);
      }
      columns.add(new Catalog.Column(name, result.type(), true, 0));
    }
    return columns;
  }
}
