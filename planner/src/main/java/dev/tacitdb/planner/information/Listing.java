package dev.tacitdb.planner.information;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.syntax.Names;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One table of information_schema, spelled as a query over constants. What a row omits is NULL. */
record Listing(String columns, Function<Visible, Stream<Map<String, ?>>> rows) {
  /** After the name of a column that is an INTEGER, and not TEXT. */
  private static final String NUMBER_MARK = "#";

  /** The names that say whose catalog and schema a row is about, wherever they appear. */
  private static final String PLACES =
      "(table|constraint|unique_constraint|sequence)_(catalog|schema)|udt_catalog|catalog_name";

  String query(Visible visible) {
    List<Map<String, ?>> found = rows.apply(visible).toList();
    List<String> items = new ArrayList<>();
    List<String> listed = new ArrayList<>();
    for (String column : columns.strip().split("\\s+", -1)) {
      String name = column.replace(NUMBER_MARK, "");
      String value = "NULL";
      if (name.matches(PLACES)) {
        value = Names.literal(name.endsWith("schema") ? Names.SCHEMA : InformationSchema.DATABASE);
      } else if (found.stream().anyMatch(row -> row.containsKey(name))) {
        listed.add(name);
        value = "column" + listed.size();
      }
      items.add(
          "CAST(%s AS %s) AS \"%s\""
              .formatted(value, column.endsWith(NUMBER_MARK) ? "INTEGER" : "TEXT", name));
    }
    String values = found.stream().map(row -> cells(row, listed)).collect(Collectors.joining(", "));
    return "SELECT "
        + String.join(", ", items)
        + (found.isEmpty() ? " WHERE FALSE" : " FROM (VALUES " + values + ") AS listed");
  }

  private static String cells(Map<String, ?> row, List<String> names) {
    return names.stream()
        .map(name -> cell(row.get(name)))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  /** A definition that is too long for a value must not keep the other rows from being read. */
  private static String cell(@Nullable Object value) {
    if (value instanceof Boolean flag) {
      return flag ? "'YES'" : "'NO'";
    }
    if (value instanceof String text) {
      return text.getBytes(StandardCharsets.UTF_8).length > Limits.TEXT_BYTES
          ? "NULL"
          : Names.literal(text);
    }
    return value == null ? "NULL" : value.toString();
  }
}
