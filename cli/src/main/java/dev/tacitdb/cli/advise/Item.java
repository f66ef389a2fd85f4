package dev.tacitdb.cli.advise;

import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Encoding;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * One change to a table's layout that the designer may propose.
 *
 * @param leakage what it shows the host beyond the present layout, in words
 * @param leakRank orders items that gain alike. The least leaky has 0
 * @param claims what of its table no other item may claim or need
 * @param needs what of its table no other item may claim
 */
record Item(
    int table,
    List<String> ddl,
    String leakage,
    int leakRank,
    Set<String> claims,
    Set<String> needs) {
  static final String NO_LEAKAGE = "none";

  /** That a table is not linear. */
  static final String TREES = "trees";

  /** A table's kind of storage. */
  static final String STORAGE = "storage";

  static String setStorage(Catalog.Table table, Catalog.Storage storage) {
    return "ALTER TABLE %s SET (storage = '%s')"
        .formatted(Names.quoted(table.name()), storage.name().toLowerCase(Locale.ROOT));
  }

  static String leakageOf(Encoding encoding) {
    return "which rows a search matches, and of the rows, " + encoding.shows();
  }

  /** That a column has no encoding which hides anything. */
  static String unveiled(int column) {
    return "unveiled " + column;
  }

  boolean excludes(Item other) {
    return table == other.table
        && !equals(other)
        && !(Collections.disjoint(claims, other.claims)
            && Collections.disjoint(claims, other.needs)
            && Collections.disjoint(needs, other.claims));
  }
}
