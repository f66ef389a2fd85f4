package dev.tacitdb.cli.csv;

import java.util.List;

/** A record of a file, and the line on which it begins. */
record Row(long line, List<Cell> cells) {
  int width() {
    return cells.size();
  }

  Cell cell(int position) {
    return cells.get(position);
  }

  /** The number of its cells that hold something. */
  long filled() {
    return cells.stream().filter(cell -> !cell.isEmpty()).count();
  }
}
