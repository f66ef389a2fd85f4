package dev.tacitdb.benchmarks.workloads;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;

/** The mixes of ObliDB's evaluation. */
enum Workload {
  L1(5, 0, 5, 90, 0),
  L2(0, 90, 0, 9, 1),
  L3(50, 0, 50, 0, 0),
  L4(45, 0, 45, 5, 5),
  L5(0, 0, 90, 5, 5);

  enum Kind {
    POINT_READ,
    SMALL_READ,
    LARGE_READ,
    INSERT,
    DELETE
  }

  /** The percentages, in the order of {@link Kind}. */
  @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
  private final List<Integer> shares;

  Workload(Integer... shares) {
    this.shares = List.of(shares);
  }

  /** A hundred statements in exactly these shares. */
  List<Kind> hundred(Random random) {
    List<Kind> kinds = new ArrayList<>();
    Iterator<Integer> share = shares.iterator();
    for (Kind kind : Kind.values()) {
      kinds.addAll(Collections.nCopies(share.next(), kind));
    }
    Collections.shuffle(kinds, random);
    return kinds;
  }
}
