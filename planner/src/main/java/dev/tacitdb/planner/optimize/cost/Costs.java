package dev.tacitdb.planner.optimize.cost;

/**
 * What the engine's operators cost, in nanoseconds of one thread. An oblivious operator pays for
 * every slot, live or dead, and a plain one for its rows. A plane is one 32-bit word of every row.
 *
 * <p>{@link Work} has the formulas. A sweep has none that is measured: it is priced as a sort, a
 * compaction and scans, whatever its frame's offsets.
 */
public final class Costs {
  /** A plan gains too little from compacting to more than this share of the slots. */
  public static final double MAX_COMPACTED_SHARE = 0.75;

  private static final double MAX_PICKED_KEYS = 64;
  private static final int MAX_SEARCHED_PLANES = 64;

  /** Those of AVX2, which is what SGX runs. */
  private static final int LANES = 8;

  /** A plain sort of narrower rows is done by the oblivious network, which is the quicker. */
  private static final int WIDE_ROW_PLANES = 12;

  /**
   * A plain join searches a right side that is in order, and has so many rows for each left one.
   */
  private static final int SEARCHED_RATIO = 4;

  private Costs() {}

  /** A filter or a projection whose expressions read so many planes. */
  public static double rowwise(double slots, int planes) {
    return Work.rowwise(slots, planes).nanos();
  }

  /** A union, for instance. */
  public static double copy(double slots, int planes) {
    return Work.copy(slots, planes).nanos();
  }

  /** Counts the live rows, and sheds the other slots by the cheaper method, as the engine will. */
  public static double compact(double slots, double keptSlots, int planes) {
    return largeSelect(slots)
        + Math.min(smallSelect(slots, keptSlots, planes), routingSelect(slots, keptSlots, planes));
  }

  /** Counts the live rows, as every select must that reveals their number, and keeps the slots. */
  public static double largeSelect(double slots) {
    return Work.largeSelect(slots).nanos();
  }

  public static double smallSelect(double slots, double keptSlots, int planes) {
    return Work.smallSelect(slots, keptSlots, planes).nanos();
  }

  public static double routingSelect(double slots, double keptSlots, int planes) {
    return Work.routingSelect(slots, keptSlots, planes).nanos();
  }

  public static double hashSelect(double slots, double keptSlots, int planes) {
    return Work.hashSelect(slots, keptSlots, planes).nanos();
  }

  public static double naiveSelect(double slots, double keptSlots, int planes) {
    return Work.naiveSelect(slots, keptSlots, planes).nanos();
  }

  /** Finds a range of the primary key in the table's base, and copies its slots. */
  public static double continuousSelect(
      double tableSlots, double rangeSlots, int keyPlanes, int planes) {
    return Work.locate(tableSlots, keyPlanes).nanos()
        + Work.continuousSelect(tableSlots, rangeSlots, planes).nanos();
  }

  /** One lookup for each key slot. A tree holds whole rows, so all the table's planes count. */
  public static double indexProbe(double tableSlots, double keys, int keyPlanes, int rowPlanes) {
    return keys * Work.treeRead(tableSlots, 1, keyPlanes, rowPlanes).nanos();
  }

  public static double indexRange(double tableSlots, double rows, int keyPlanes, int rowPlanes) {
    return indexProbe(tableSlots, 2, keyPlanes, rowPlanes)
        + Work.treeRead(tableSlots, rows, keyPlanes, rowPlanes).nanos();
  }

  /** Up to 64 keys are each picked in a pass. More are looked up in the whole table, by a join. */
  public static double probeByScan(double tableSlots, double keys, int keyPlanes, int planes) {
    return keys > MAX_PICKED_KEYS
        ? lookup(new Side(keys, false), new Side(tableSlots, true), keyPlanes, planes)
        : Work.pick(tableSlots, keys, keyPlanes, planes).nanos();
  }

  public static double sort(double slots, int keyPlanes, int payloadPlanes) {
    return Work.sort(slots, keyPlanes, payloadPlanes).nanos();
  }

  /** One side of a join. */
  public record Side(double slots, boolean inKeyOrder) {}

  /** The cheaper of comparing all pairs and merging, as the engine will choose. */
  public static double lookup(Side left, Side right, int keyPlanes, int carriedPlanes) {
    if (keyPlanes == 0) {
      return compact(right.slots(), 1, carriedPlanes) + rowwise(left.slots(), 1);
    }
    return Math.min(
        allPairsLookup(left, right, keyPlanes, carriedPlanes),
        mergeLookup(left, right, keyPlanes, carriedPlanes));
  }

  /** A small right side may be searched, and not compared row by row. */
  public static double allPairsLookup(Side left, Side right, int keyPlanes, int carriedPlanes) {
    double nanos = Work.allPairs(left.slots(), right.slots(), keyPlanes, carriedPlanes).nanos();
    if (right.slots() > Work.CHUNK_SLOTS || keyPlanes + carriedPlanes > MAX_SEARCHED_PLANES) {
      return nanos;
    }
    Work search = Work.search(left.slots(), right.slots(), keyPlanes, carriedPlanes, LANES);
    return Math.min(nanos, ordering(right, keyPlanes, carriedPlanes) + search.nanos());
  }

  public static double mergeLookup(Side left, Side right, int keyPlanes, int carriedPlanes) {
    double nanos = ordering(right, keyPlanes, carriedPlanes);
    if (left.inKeyOrder()) {
      return nanos + merge(left.slots(), right.slots(), keyPlanes, carriedPlanes);
    }
    double block = Work.probeBlock(left.slots(), right.slots());
    double eachBlock =
        sort(block, keyPlanes, 0)
            + merge(block, right.slots(), keyPlanes, carriedPlanes)
            + sort(block, 0, carriedPlanes);
    return nanos + (block < left.slots() ? left.slots() / block : 1) * eachBlock;
  }

  private static double merge(double left, double right, int keyPlanes, int carriedPlanes) {
    double stride = Work.stride(left, right);
    if (stride < 2) {
      return Work.merge(left, right, keyPlanes, carriedPlanes).nanos();
    }
    return Work.merge(left, right / stride, keyPlanes, 0).nanos()
        + routingSelect(right, stride * left, keyPlanes + carriedPlanes + 1)
        + Work.merge(left, stride * left, keyPlanes, carriedPlanes).nanos();
  }

  private static double ordering(Side side, int keyPlanes, int carriedPlanes) {
    return side.inKeyOrder() ? 0 : sort(side.slots(), keyPlanes, carriedPlanes);
  }

  /** Counts each left row's partners, repeats the row as often, and fetches one for each copy. */
  public static double manyToMany(
      Side left, Side right, double pairs, int keyPlanes, int leftPlanes, int carriedPlanes) {
    var sorted = new Side(right.slots(), true);
    return (right.inKeyOrder() ? 0 : sort(right.slots(), keyPlanes, carriedPlanes))
        + scanGroups(right.slots(), keyPlanes + 2)
        + lookup(left, sorted, keyPlanes, 2)
        + Work.expand(left.slots(), pairs, leftPlanes + 1.0).nanos()
        + (carriedPlanes == 0 ? 0 : lookup(new Side(pairs, false), sorted, 1, carriedPlanes));
  }

  /** An aggregate with no keys. */
  public static double fold(double slots, int planes) {
    return Work.fold(slots, planes).nanos();
  }

  /** The same with the filters and projections below it, whose work is as for {@link #rowwise}. */
  public static double fusedFold(double slots, int workPlanes, int planes) {
    return Work.fusedFold(slots, workPlanes, planes).nanos();
  }

  /** Grouping rows that are in order. The planes are those of the keys and of the values. */
  public static double scanGroups(double slots, int planes) {
    return Work.scanGroups(slots, planes).nanos();
  }

  /** Of rows in order: moves the live ones together, and scans forwards and backwards. */
  public static double sweep(double slots, int keyPlanes, int rowPlanes, int valuePlanes) {
    return compact(slots, slots, rowPlanes) + 2 * scanGroups(slots, keyPlanes + valuePlanes);
  }

  public static double fewGroups(double slots, int keyPlanes, int valuePlanes) {
    return Work.fewGroups(slots, keyPlanes, valuePlanes).nanos();
  }

  public static double reply(double slots, int planes) {
    return Work.reply(slots, planes).nanos();
  }

  public static double write(double slots, int planes) {
    return Work.write(slots, planes).nanos();
  }

  /** On an encrypted table: evaluates a condition, and copies the rows that pass. */
  public static double plainFilter(double rows, double keptRows, int workPlanes, int planes) {
    return rowwise(rows, workPlanes) + Work.plainFilter(rows, keptRows, planes).nanos();
  }

  /** Searches, merges or hashes, as the engine will choose. The planes are those of the result. */
  public static double plainJoin(
      Side left, Side right, double resultRows, int keyPlanes, int planes) {
    if (right.inKeyOrder() && SEARCHED_RATIO * left.slots() <= right.slots()) {
      return Work.searchJoin(left.slots(), right.slots(), resultRows, keyPlanes, planes).nanos();
    }
    if (right.inKeyOrder() && left.inKeyOrder()) {
      return Work.orderedJoin(left.slots() + right.slots(), resultRows, keyPlanes, planes).nanos();
    }
    double larger = Math.max(left.slots(), right.slots());
    double hashed = Math.min(left.slots(), right.slots());
    return Work.hashJoin(larger, hashed, resultRows, keyPlanes, planes).nanos();
  }

  public static double hashGroups(double rows, double groups, int keyPlanes, int valuePlanes) {
    return Work.hashGroups(rows, groups, keyPlanes, valuePlanes).nanos();
  }

  public static double plainSort(double rows, int keyPlanes, int payloadPlanes) {
    return keyPlanes + payloadPlanes < WIDE_ROW_PLANES
        ? sort(rows, keyPlanes, payloadPlanes)
        : Work.plainSort(rows, keyPlanes, payloadPlanes).nanos();
  }

  /**
   * Finds the rows of so many runs of a dictionary's entries in its vector, and decodes them.
   *
   * @param comparedEntries those that it compares one by one, as it does unsorted ones
   */
  public static double dictionarySearch(
      double tableRows,
      double runs,
      double comparedEntries,
      int keyPlanes,
      double foundRows,
      int planes) {
    int bits = (int) Math.ceil(Work.log2(tableRows));
    return runs * rowwise(tableRows / Integer.SIZE, bits)
        + (comparedEntries == 0
            ? 0
            : rowwise(comparedEntries, 2 * keyPlanes) + rowwise(tableRows, 2))
        + plainLookup(tableRows, 2 * runs, 0, keyPlanes)
        + Work.plainFilter(foundRows, foundRows, planes + (double) bits).nanos();
  }

  /** Searches a plain index once for each key, and copies the rows that it finds. */
  public static double plainLookup(double tableRows, double keys, double foundRows, int planes) {
    return Work.plainLookup(tableRows, keys, foundRows, planes).nanos();
  }
}
