package dev.tacitdb.planner.shape;

import java.util.List;

/** Rows of VALUES with nothing to compute. Only their width is part of the statement's shape. */
public record ValuesList(List<List<Secret>> rows, Environment environment) {
  public static String columnName(int index) {
    return "column" + (index + 1);
  }

  public int width() {
    return rows.get(0).size();
  }
}
