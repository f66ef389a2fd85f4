package dev.tacitdb.cli.csv;

import static java.util.stream.Collectors.joining;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import dev.tacitdb.planner.value.TextOutput;
import dev.tacitdb.protocol.Catalog;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Finds two rows of a file that have the same key, in about six bytes of memory a row. */
final class UniqueKey {
  /** Each one costs a pass over the file. */
  private static final double FALSE_ALARMS_A_ROW = 1e-10;

  private final String name;
  private final List<Field> fields;
  private final CsvFile file;
  private final ImportOptions options;
  private final BloomFilter<CharSequence> seen;

  private UniqueKey(
      String name, List<Field> fields, CsvFile file, ImportOptions options, long rows) {
    this.name = name;
    this.fields = fields;
    this.file = file;
    this.options = options;
    seen = BloomFilter.create(Funnels.unencodedCharsFunnel(), rows, FALSE_ALARMS_A_ROW);
  }

  /** Those of the table's keys whose columns are all in the file. */
  static List<UniqueKey> of(
      Catalog.Table table, List<Field> all, CsvFile file, ImportOptions options, long rows) {
    var keys = new ArrayList<UniqueKey>();
    for (Catalog.Index index : table.allIndexes()) {
      List<String> columns = table.columnNames(index.columns());
      List<Field> fields = all.stream().filter(field -> columns.contains(field.name())).toList();
      if (index.unique() && fields.stream().map(Field::name).toList().containsAll(columns)) {
        keys.add(new UniqueKey(index.name(), fields, file, options, rows));
      }
    }
    return keys;
  }

  /** Takes the rows in order, and throws at the first that repeats an earlier one's key. */
  void add(Row row) throws IOException {
    String key = keyOf(row);
    if (key == null || seen.put(key)) {
      return;
    }
    try (RowReader rows = file.data()) {
      for (Row earlier; (earlier = rows.next()) != null && earlier.line() < row.line(); ) {
        if (key.equals(keyOf(earlier))) {
          throw repeated(row, earlier);
        }
      }
    }
  }

  /** Null if it has a NULL, and so equals no other. */
  private @Nullable String keyOf(Row row) throws IOException {
    var key = new StringJoiner("\0");
    for (Field field : fields) {
      Object value = field.stored(row, options);
      if (value == null) {
        return null;
      }
      key.add(TextOutput.of(value, ZoneOffset.UTC));
    }
    return key.toString();
  }

  private BadInput repeated(Row row, Row earlier) {
    List<FileColumn> columns = fields.stream().map(Field::source).toList();
    String values =
        columns.stream().map(c -> row.cell(c.position()).shown()).collect(joining(", "));
    return new BadInput(
        row.line(),
        columns,
        "The key %s is on line %s too, against \"%s\"".formatted(values, earlier.line(), name));
  }
}
