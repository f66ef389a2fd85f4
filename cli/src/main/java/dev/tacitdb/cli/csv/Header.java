package dev.tacitdb.cli.csv;

import dev.tacitdb.protocol.Catalog;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns of a file, and their names in the table. */
final class Header {
  private final CsvFile file;
  private final long line;
  private final int width;
  private final List<FileColumn> wanted = new ArrayList<>();
  private final List<FileColumn> unnamed = new ArrayList<>();

  /** The table is null if it is yet to be made. */
  Header(CsvFile file, ImportOptions options, Catalog.@Nullable Table table) throws IOException {
    this.file = file;
    Row first;
    Row data;
    try (RowReader rows = file.rows()) {
      first = rows.next();
      data = options.hasHeader() ? rows.next() : first;
    }
    if (first == null) {
      throw new IOException("The file is empty");
    }
    line = first.line();
    List<String> names = names(first, options, table);
    // Some programs end each row but the header with a delimiter.
    boolean oneMore =
        data != null && data.width() == names.size() + 1 && data.cell(names.size()).isEmpty();
    width = names.size() + (oneMore ? 1 : 0);
    List<FileColumn> all =
        IntStream.range(0, width)
            .mapToObj(i -> new FileColumn(i, i < names.size() ? names.get(i) : ""))
            .toList();
    Set<FileColumn> ignored = new HashSet<>();
    for (String name : options.ignored) {
      ignored.addAll(toIgnore(name, all));
    }
    for (FileColumn column : all) {
      if (!ignored.contains(column)) {
        (column.name().isEmpty() ? unnamed : wanted).add(column);
      }
    }
    if (wanted.isEmpty()) {
      throw problem("There is no column to import");
    }
  }

  long line() {
    return line;
  }

  List<FileColumn> columns() {
    return wanted;
  }

  /** Refuses a row that would lose a value, or put one in the wrong column. */
  void check(Row row) throws IOException {
    if (row.width() != width) {
      throw new BadInput(
          row.line(),
          "The row's count of fields is %s, where %s are expected. Look at its quotes and each \"%s\"%s"
              .formatted(row.width(), width, file.delimiter(), file.titleAdvice()));
    }
    for (FileColumn column : unnamed) {
      Cell cell = row.cell(column.position());
      if (!cell.text().isEmpty()) {
        throw new BadInput(
            cell,
            column,
            "%s is in a column with no name. Name it, or give --ignore %s%s"
                .formatted(cell.shown(), column.position() + 1, file.titleAdvice()));
      }
    }
  }

  /** Names for a new table, which SQL can use without quotes where that is possible. */
  List<String> newNames() throws IOException {
    return distinct(wanted.stream().map(column -> plain(column.name())).toList());
  }

  /** The table's column for each of the file's. Case, spaces and punctuation need not agree. */
  List<Catalog.Column> match(Catalog.Table table) throws IOException {
    var matches = new ArrayList<Catalog.Column>();
    List<String> writable = table.writableColumns();
    for (FileColumn column : wanted) {
      List<Catalog.Column> found =
          table.columns().stream().filter(c -> c.name().equals(column.name())).toList();
      if (found.isEmpty()) {
        String key = key(column.name());
        found = table.columns().stream().filter(c -> key(c.name()).equals(key)).toList();
      }
      if (found.size() != 1) {
        throw problem(
            "Table \"%s\" has %s like %s. It has %s. Rename it, or give --ignore %s"
                .formatted(
                    table.name(),
                    found.isEmpty() ? "nothing" : "several columns",
                    column,
                    String.join(", ", table.columns().stream().map(Catalog.Column::name).toList()),
                    column.position() + 1));
      }
      if (!writable.contains(found.get(0).name())) {
        throw problem(
            "The table computes %s itself. Give --ignore %s"
                .formatted(column, column.position() + 1));
      }
      matches.add(found.get(0));
    }
    distinct(matches.stream().map(Catalog.Column::name).toList());
    return matches;
  }

  private List<String> distinct(List<String> names) throws IOException {
    var seen = new HashMap<String, FileColumn>();
    for (int i = 0; i < names.size(); i++) {
      FileColumn other = seen.put(names.get(i), wanted.get(i));
      if (other != null) {
        throw problem(
            "Both %s and %s would be \"%s\". Rename one, or give --ignore"
                .formatted(other, wanted.get(i), names.get(i)));
      }
    }
    return names;
  }

  private BadInput problem(String problem) throws IOException {
    return new BadInput(line, problem + file.titleAdvice());
  }

  private static List<String> names(
      Row first, ImportOptions options, Catalog.@Nullable Table table) {
    if (options.hasHeader()) {
      return first.cells().stream()
          .map(cell -> options.unguarded(cell).text())
          .map(name -> name.isBlank() ? "" : name)
          .toList();
    }
    if (table == null) {
      return IntStream.rangeClosed(1, first.width()).mapToObj(i -> "column" + i).toList();
    }
    var names = new ArrayList<>(table.writableColumns());
    for (int i = 0; i < first.width() && i <= names.size(); i++) {
      if (options.ignored.contains(String.valueOf(i + 1))) {
        names.add(i, "");
      }
    }
    return names;
  }

  /** Case, spaces and punctuation need not agree, if that leaves no doubt. */
  private List<FileColumn> toIgnore(String name, List<FileColumn> all) throws IOException {
    List<FileColumn> exact =
        all.stream()
            .filter(c -> name.equals(String.valueOf(c.position() + 1)) || name.equals(c.name()))
            .toList();
    if (!exact.isEmpty()) {
      return exact;
    }
    List<FileColumn> alike = all.stream().filter(c -> key(name).equals(key(c.name()))).toList();
    if (alike.size() != 1) {
      throw problem(
          alike.isEmpty()
              ? "There is no column \"" + name + "\" to ignore"
              : "\"%s\" could be %s or %s. Give --ignore its number"
                  .formatted(name, alike.get(0), alike.get(1)));
    }
    return alike;
  }

  private static String plain(String name) {
    String words =
        Normalizer.normalize(name, Normalizer.Form.NFKC)
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^\\p{L}\\p{M}\\p{N}_]+", " ")
            .strip();
    return words.isEmpty() ? name : words.replace(' ', '_');
  }

  private static String key(String name) {
    return plain(name).replace("_", "");
  }
}
