package dev.tacitdb.cli.console;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/**
 * Prints rows in aligned columns. It holds a page of them at a time, so columns can widen later.
 */
public final class TextTable {
  private static final int PAGE_ROWS = 1000;

  private final PrintWriter out;
  private final List<String> labels;
  private final int[] widths;
  private final BitSet numbers = new BitSet();
  private final List<List<String>> page = new ArrayList<>();
  private long rows;

  public TextTable(PrintWriter out, List<String> labels) {
    this.out = out;
    this.labels = labels.stream().map(Printable::of).toList();
    widths = this.labels.stream().mapToInt(TextTable::width).toArray();
  }

  /**
   * Prints a result and its count of rows.
   *
   * @param expanded whether each value gets a line of its own
   */
  public static void print(PrintWriter out, ResultSet result, boolean expanded)
      throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    var labels = new ArrayList<String>();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      labels.add(columns.getColumnLabel(column));
    }
    var table = new TextTable(out, labels);
    for (int i = 0; i < labels.size(); i++) {
      table.numbers.set(i, columns.isSigned(i + 1));
    }
    var values = new @Nullable String[labels.size()];
    while (result.next()) {
      for (int i = 0; i < values.length; i++) {
        values[i] = result.getString(i + 1);
      }
      if (expanded) {
        table.printExpanded(values);
      } else {
        table.add(values);
      }
    }
    if (!expanded) {
      table.flush();
    }
    out.println("(" + Printable.count(table.rows, "row") + ")");
  }

  public void add(@Nullable String... values) {
    List<String> row = shown(values);
    Arrays.setAll(widths, i -> Math.max(widths[i], width(row.get(i))));
    page.add(row);
    rows++;
    if (page.size() == PAGE_ROWS) {
      flush();
    }
  }

  /** Call it once, after the last row. */
  public void flush() {
    if (rows == page.size()) {
      out.println(line(labels));
      out.println(Arrays.stream(widths).mapToObj(w -> "-".repeat(w + 2)).collect(joining("+")));
    }
    page.forEach(row -> out.println(line(row)));
    page.clear();
  }

  private void printExpanded(@Nullable String[] values) {
    int widest = Arrays.stream(widths).max().orElse(0);
    List<String> row = shown(values);
    out.println("-[ row " + ++rows + " ]-");
    for (int i = 0; i < values.length; i++) {
      out.println(labels.get(i) + " ".repeat(widest - widths[i]) + " | " + row.get(i));
    }
  }

  private String line(List<String> row) {
    return IntStream.range(0, widths.length)
        .mapToObj(
            i -> {
              String padding = " ".repeat(widths[i] - width(row.get(i)));
              return numbers.get(i) ? padding + row.get(i) : row.get(i) + padding;
            })
        .collect(joining(" | ", " ", ""))
        .stripTrailing();
  }

  private static List<String> shown(@Nullable String[] values) {
    return Arrays.stream(values).map(value -> Printable.of(requireNonNullElse(value, ""))).toList();
  }

  private static int width(String text) {
    return new AttributedString(text).columnLength();
  }
}
