package dev.tacitdb.jdbc.metadata;

import dev.tacitdb.jdbc.result.TacitResultSet;
import dev.tacitdb.jdbc.value.Product;
import dev.tacitdb.planner.Command.ResultColumn;
import dev.tacitdb.protocol.SqlType;
import java.sql.ResultSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A result set of metadata, with the columns that JDBC prescribes. What a row omits is NULL. */
final class Listing {
  private final List<ResultColumn> columns;

  /** The labels are separated by white space. A number's ends in #, and a boolean's in ?. */
  Listing(String labels) {
    columns =
        Arrays.stream(labels.strip().split("\\s+"))
            .map(
                label ->
                    new ResultColumn(label.replaceAll("[#?]", ""), typeOf(label), true, null, null))
            .toList();
  }

  ResultSet of(Stream<? extends Map<String, ?>> rows) {
    return new TacitResultSet(columns, rows.map(this::inOrder), null, () -> {});
  }

  ResultSet empty() {
    return of(Stream.empty());
  }

  /** A row about a table, a view or a sequence. */
  static Map<String, Object> row(String table, Map<String, ?> details) {
    var row = new HashMap<String, Object>(details);
    row.put("TABLE_SCHEM", Product.SCHEMA);
    row.put("TABLE_NAME", table);
    return row;
  }

  private static SqlType typeOf(String label) {
    if (label.endsWith("?")) {
      return SqlType.BOOLEAN;
    }
    return label.endsWith("#") ? SqlType.INTEGER : SqlType.TEXT;
  }

  private List<@Nullable Object> inOrder(Map<String, ?> row) {
    return columns.stream().<@Nullable Object>map(column -> row.get(column.label())).toList();
  }
}
