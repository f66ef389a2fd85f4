package dev.tacitdb.planner.information;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.shape.ValuesList;
import dev.tacitdb.planner.syntax.Names;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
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

  /**
   * Its shape is the same whatever the rows, since the engine's plans follow from that. The first
   * row gives the types, and is left out.
   */
  String query(Visible visible) {
    List<String> items = new ArrayList<>();
    List<String> listed = new ArrayList<>();
    var types = new StringJoiner(", ", "(FALSE, ", ")");
    for (String column : columns.strip().split("\\s+", -1)) {
      String name = column.replace(NUMBER_MARK, "");
      String value;
      if (name.matches(PLACES)) {
        String place = name.endsWith("schema") ? Names.SCHEMA : InformationSchema.DATABASE;
        value = "CAST(%s AS TEXT)".formatted(Names.literal(place));
      } else {
        listed.add(name);
        types.add(column.endsWith(NUMBER_MARK) ? "CAST(NULL AS INTEGER)" : "CAST(NULL AS TEXT)");
        value = ValuesList.columnName(listed.size());
      }
      items.add(value + " AS " + Names.quoted(name));
    }
    String values =
        Stream.concat(
                Stream.of(types.toString()), rows.apply(visible).map(row -> cells(row, listed)))
            .collect(Collectors.joining(", "));
    return "SELECT %s FROM (VALUES %s) AS listed WHERE %s"
        .formatted(String.join(", ", items), values, ValuesList.columnName(0));
  }

  private static String cells(Map<String, ?> row, List<String> names) {
    return names.stream()
        .map(name -> cell(row.get(name)))
        .collect(Collectors.joining(", ", "(TRUE, ", ")"));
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
