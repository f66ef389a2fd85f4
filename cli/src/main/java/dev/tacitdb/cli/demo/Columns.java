package dev.tacitdb.cli.demo;

import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Lays text out in columns. */
final class Columns {
  private static final int LEFT_WIDTH = 50;

  private Columns() {}

  /** A result as lines of a table. */
  static List<String> table(ResultSet result) throws SQLException {
    int width = result.getMetaData().getColumnCount();
    var rows = new ArrayList<List<String>>();
    var labels = new ArrayList<String>();
    for (int column = 1; column <= width; column++) {
      labels.add(result.getMetaData().getColumnLabel(column));
    }
    rows.add(labels);
    while (result.next()) {
      var row = new ArrayList<String>();
      for (int column = 1; column <= width; column++) {
        row.add(String.valueOf(result.getString(column)));
      }
      rows.add(row);
    }
    var lines = new ArrayList<>(align(rows, width));
    lines.add("(" + (rows.size() - 1) + (rows.size() == 2 ? " row)" : " rows)"));
    return lines;
  }

  static List<String> sideBySide(List<String> left, List<String> right) {
    return IntStream.range(0, Math.max(left.size(), right.size()))
        .mapToObj(
            line ->
                (pad(lineAt(left, line), LEFT_WIDTH) + " | " + lineAt(right, line)).stripTrailing())
        .toList();
  }

  private static List<String> align(List<List<String>> rows, int width) {
    int[] widths =
        IntStream.range(0, width)
            .map(
                column ->
                    rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow())
            .toArray();
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, width)
                    .mapToObj(column -> pad(row.get(column), widths[column]))
                    .collect(joining("  ")))
        .toList();
  }

  private static String lineAt(List<String> lines, int line) {
    return line < lines.size() ? lines.get(line) : "";
  }

  private static String pad(String text, int width) {
    return text + " ".repeat(Math.max(0, width - text.length()));
  }
}
