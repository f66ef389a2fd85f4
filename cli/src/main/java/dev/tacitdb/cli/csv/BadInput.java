package dev.tacitdb.cli.csv;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;

/** Something wrong at a known place in a file. */
final class BadInput extends IOException {
  private static final long serialVersionUID = 1;

  BadInput(long line, String problem) {
    super("line " + line + ": " + problem);
  }

  BadInput(Cell cell, FileColumn column, String problem) {
    this(cell.line(), List.of(column), problem);
  }

  BadInput(long line, List<FileColumn> columns, String problem) {
    super(
        "line %s, %s: %s"
            .formatted(
                line, columns.stream().map(String::valueOf).collect(joining(" and ")), problem));
  }
}
