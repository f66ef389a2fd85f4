package dev.tacitdb.planner.shape;

import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;

/**
 * A write's RETURNING, which its sink evaluates on the rows as it stores them.
 *
 * @param alias of the table that is written
 * @param joined whether the write has further tables, after FROM or USING
 * @param items each a star, or a labelled expression
 */
public record Returning(String alias, boolean joined, List<SqlNode> items) {
  /** It is too long to be one. In a write's query, such a column follows those of each star. */
  public static final String NO_USERS_LABEL = "-".repeat(Catalog.MAX_NAME_BYTES + 1);

  /** The subqueries, names and stars whose values the write's query has to find. */
  public List<SqlNode> carried() {
    return items.stream()
        .flatMap(item -> Leaves.of(SqlUtil.stripAs(item)))
        .filter(leaf -> joined || !(leaf instanceof SqlIdentifier))
        .toList();
  }

  /** The last part of each name in its subqueries. */
  public Stream<String> subqueryNames() {
    return carried().stream()
        .filter(leaf -> !(leaf instanceof SqlIdentifier))
        .flatMap(subquery -> Leaves.names(subquery).stream())
        .map(Names::last);
  }
}
