package dev.tacitdb.planner.binding;

import java.util.List;

/** A plan names its columns, calls and inputs by position, and holds each of them once. */
final class Positions {
  private Positions() {}

  /** Adds the element if the list lacks it. */
  static <T> int in(List<T> list, T element) {
    if (!list.contains(element)) {
      list.add(element);
    }
    return list.indexOf(element);
  }
}
