package dev.tacitdb.cli.csv;

/** A column of a file: its position from 0, and its name as the header has it. */
record FileColumn(int position, String name) {
  @Override
  public String toString() {
    return "column " + (position + 1) + (name.isEmpty() ? "" : " (" + name + ")");
  }
}
