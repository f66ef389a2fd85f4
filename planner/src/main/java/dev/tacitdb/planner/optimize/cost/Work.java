package dev.tacitdb.planner.optimize.cost;

import java.util.Arrays;
import java.util.List;

/**
 * What one run of an operator does: the terms of its formula, each of which has a constant in
 * {@code costs.properties}. A calibration finds a method here by the formula's name. The engine's
 * {@code relation/costs.cc} has those that it chooses by. To change a formula's number of terms,
 * first give it as many constants, or the engine will not build.
 *
 * <ul>
 *   <li>1, or the planes, stands for allocating, pinning and compiling.
 *   <li>Slots stand for a pass over masks or routes, and slots times planes for one over the rows.
 *   <li>Words times stages stand for a network. Stages that pair different chunks have a constant
 *       of their own.
 *   <li>Words times doublings past 512 KiB stand for outgrowing one cache after another.
 *   <li>ORAM accesses, and the words on their paths, stand for an index.
 * </ul>
 */
public record Work(String formula, List<Double> terms) {
  private static final double BLOCK_SLOTS = 64;
  static final double CHUNK_SLOTS = 8192;
  private static final double CACHED_WORDS = 1 << 17;

  public double nanos() {
    return Constants.nanos(formula, terms);
  }

  public static Work rowwise(double slots, double planes) {
    double words = slots * planes;
    return of("Rowwise", 1, planes, slots, words, uncached(words));
  }

  public static Work copy(double slots, double planes) {
    double words = slots * (planes + 1);
    return of("Copy", planes + 1, words, uncached(words));
  }

  public static Work largeSelect(double slots) {
    return of("LargeSelect", 1, slots);
  }

  public static Work smallSelect(double slots, double kept, double planes) {
    double passes = Math.ceil(kept / CHUNK_SLOTS);
    Work pass = gather("SmallSelect", slots, Math.min(kept, CHUNK_SLOTS), 0, planes);
    return new Work(pass.formula, pass.terms.stream().map(term -> term * passes).toList());
  }

  public static Work routingSelect(double slots, double kept, double planes) {
    return gather("RoutingSelect", slots, kept, CHUNK_SLOTS, planes);
  }

  private static Work gather(
      String formula, double slots, double kept, double leastRing, double planes) {
    double ring = ring(Math.min(slots, Math.max(kept, leastRing)));
    double words = padded(slots) * planes;
    return of(
        formula,
        1,
        planes,
        padded(slots),
        words,
        words * log2(ring),
        words * beyondChunk(ring),
        uncached(words),
        kept * (planes + 1));
  }

  public static Work hashSelect(double slots, double kept, double planes) {
    double keptWords = padded(kept) * (planes + 1);
    return of(
        "HashSelect",
        planes + 1,
        slots,
        slots * planes,
        keptWords,
        keptWords * log2(kept) * log2(kept));
  }

  public static Work naiveSelect(double slots, double kept, double planes) {
    double accesses = slots + kept;
    return of("NaiveSelect", accesses, accesses * log2(kept), accesses * planes * log2(kept));
  }

  public static Work locate(double slots, double keyPlanes) {
    double words = slots * keyPlanes;
    return of("Locate", 1, slots, words, uncached(words));
  }

  public static Work continuousSelect(double slots, double kept, double planes) {
    double words = slots * (planes + 1);
    double ringWords = ring(kept) * (planes + 1);
    return of(
        "ContinuousSelect",
        planes + 1,
        words,
        uncached(words),
        ringWords * log2(ring(kept)),
        ringWords * beyondChunk(ring(kept)),
        uncached(ringWords));
  }

  public static Work pick(double slots, double keys, double keyPlanes, double planes) {
    double all = keyPlanes + planes + 1;
    return of(
        "Pick",
        1,
        all,
        keys,
        keys * all,
        keys * slots * (keyPlanes + 1),
        keys * slots * all,
        uncached(slots * all));
  }

  public static Work treeRead(double tableSlots, double rows, double keyPlanes, double rowPlanes) {
    TreeReads reads = TreeReads.of(tableSlots, rows, (int) keyPlanes, (int) rowPlanes);
    return of(
        "TreeRead",
        reads.accesses(),
        reads.words(),
        reads.words() * beyondChunk(tableSlots),
        rows,
        rows * rowPlanes);
  }

  public static Work sort(double slots, double keyPlanes, double payloadPlanes) {
    double rows = padded(slots);
    double planes = keyPlanes + payloadPlanes + 1;
    double words = rows * planes;
    double stages = log2(rows) * log2(rows);
    return of(
        "Sort",
        planes,
        words,
        rows * (keyPlanes + 1) * stages,
        words * stages,
        words * beyondChunk(rows) * beyondChunk(rows));
  }

  public static Work allPairs(double left, double right, double keyPlanes, double carriedPlanes) {
    double planes = keyPlanes + carriedPlanes + 1;
    double pairs = roundUp(left, BLOCK_SLOTS) * right;
    return of(
        "AllPairs",
        planes,
        left,
        left * planes,
        uncached(left * planes),
        right * planes,
        pairs,
        pairs * keyPlanes,
        pairs * carriedPlanes);
  }

  public static Work search(
      double left, double right, double keyPlanes, double carriedPlanes, double lanes) {
    double planes = keyPlanes + carriedPlanes + 1;
    double vectors = roundUp(left, BLOCK_SLOTS) / lanes;
    double permutes = vectors * right / lanes;
    return of(
        "Search",
        planes,
        left * planes,
        uncached(left * planes),
        right * planes,
        vectors * log2(right) * keyPlanes,
        permutes * keyPlanes,
        permutes * carriedPlanes);
  }

  public static Work merge(double left, double right, double keyPlanes, double carriedPlanes) {
    double rows = padded(left + right);
    double merged = rows * (keyPlanes + 1);
    double carried = rows * carriedPlanes;
    return of(
        "Merge",
        1,
        keyPlanes + carriedPlanes,
        rows,
        merged,
        merged * beyondChunk(rows),
        uncached(merged),
        carried,
        carried * (beyondChunk(left) + beyondChunk(right)),
        right * carriedPlanes);
  }

  /** The rows of a far longer right side that are kept for each left row, before they merge. */
  static double stride(double left, double right) {
    return left < 1 || right < Math.max(64 * left, CHUNK_SLOTS)
        ? 1
        : Math.min(Math.pow(2, Math.floor(Math.ceil(log2(right / left)) / 2)), CHUNK_SLOTS);
  }

  /** The rows of a left side, out of order, that are sorted and merged at a time. */
  static double probeBlock(double left, double right) {
    double block = ring(Math.max(right, 4 * CHUNK_SLOTS));
    return Math.max(1, 2 * block <= left ? block : left);
  }

  public static Work expand(double slots, double pairs, double planes) {
    double words = padded(pairs) * (planes + 1);
    return of(
        "Expand",
        planes + 1,
        padded(slots) * (planes + 2),
        words,
        words * beyondChunk(pairs),
        uncached(words));
  }

  public static Work fold(double slots, double planes) {
    return of("Fold", 1, planes, slots, slots * planes, uncached(slots * planes));
  }

  public static Work fusedFold(double slots, double workPlanes, double planes) {
    return of(
        "FusedFold",
        1,
        workPlanes,
        planes,
        slots,
        slots * workPlanes,
        slots * planes,
        uncached(slots * Math.max(workPlanes, planes)));
  }

  public static Work scanGroups(double slots, double planes) {
    return of("ScanGroups", planes, slots, slots * planes, uncached(slots * planes));
  }

  public static Work fewGroups(double slots, double keyPlanes, double valuePlanes) {
    return of(
        "FewGroups", 1, keyPlanes + valuePlanes, slots, slots * keyPlanes, slots * valuePlanes);
  }

  public static Work reply(double slots, double planes) {
    return of("Reply", 1, planes + 1, slots * (planes + 1));
  }

  public static Work write(double slots, double planes) {
    double words = slots * (planes + 1);
    return of("Write", 1, planes + 1, words, words * log2(slots));
  }

  public static Work plainFilter(double rows, double keptRows, double planes) {
    return of("PlainFilter", planes, rows, keptRows * planes, uncached(rows * planes));
  }

  public static Work hashJoin(
      double leftRows, double rightRows, double resultRows, double keyPlanes, double planes) {
    double rows = leftRows + rightRows;
    return of(
        "HashJoin",
        planes,
        rows,
        rows * keyPlanes,
        rightRows,
        rows * beyondChunk(rightRows),
        uncached(rows * keyPlanes),
        resultRows * planes);
  }

  public static Work searchJoin(
      double leftRows, double rightRows, double resultRows, double keyPlanes, double planes) {
    return of(
        "SearchJoin",
        planes,
        leftRows * log2(rightRows),
        rightRows * keyPlanes,
        rightRows * planes,
        resultRows * planes);
  }

  public static Work orderedJoin(double rows, double resultRows, double keyPlanes, double planes) {
    return of("OrderedJoin", planes, rows, rows * keyPlanes, resultRows * planes);
  }

  public static Work hashGroups(double rows, double groups, double keyPlanes, double valuePlanes) {
    double planes = keyPlanes + valuePlanes;
    return of(
        "HashGroups",
        planes,
        rows,
        rows * planes,
        rows * beyondChunk(groups),
        groups * log2(groups),
        groups * planes);
  }

  public static Work plainSort(double rows, double keyPlanes, double payloadPlanes) {
    double planes = keyPlanes + payloadPlanes;
    return of("PlainSort", planes, rows * log2(rows), rows * keyPlanes, rows * planes);
  }

  public static Work plainLookup(double tableRows, double keys, double foundRows, double planes) {
    return of("PlainLookup", 1, planes, keys, keys * log2(tableRows), foundRows * planes);
  }

  private static Work of(String formula, double... terms) {
    return new Work(formula, Arrays.stream(terms).boxed().toList());
  }

  /** A network works on a power of two of rows, or on whole chunks. */
  private static double padded(double slots) {
    return slots < CHUNK_SLOTS ? ring(slots) : roundUp(slots, CHUNK_SLOTS);
  }

  private static double ring(double slots) {
    return Math.scalb(2.0, Math.getExponent(Math.max(slots, BLOCK_SLOTS) - 0.5));
  }

  private static double roundUp(double slots, double unit) {
    return Double.isFinite(unit) ? Math.ceil(slots / unit) * unit : unit;
  }

  /** The stages of a network that pair rows of different chunks, and so leave the cache. */
  private static double beyondChunk(double slots) {
    return Math.max(0, log2(slots) - log2(CHUNK_SLOTS));
  }

  /**
   * Words cost more with each doubling of their number, as they outgrow one cache after another.
   */
  private static double uncached(double words) {
    return words * Math.max(0, log2(words) - log2(CACHED_WORDS));
  }

  static double log2(double slots) {
    return Math.log(Math.max(2, slots)) / Math.log(2);
  }
}
