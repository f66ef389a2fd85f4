package dev.tacitdb.cli.csv;

import java.io.IOException;

/** Something wrong at a known place in a file. */
final class BadInput extends IOException {
  private static final long serialVersionUID = 1;

  BadInput(long line, String problem) {
    super("line " + line + ": " + problem);
  }

  BadInput(Cell cell, FileColumn column, String problem) {
    super("line %s, %s: %s".formatted(cell.line(), column, problem));
  }
}
