package dev.tacitdb.planner.optimize.access;

import dev.tacitdb.planner.optimize.access.AccessTerms.Ranges;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The ways in which one table of a statement may be read. A probe or a range may give further rows,
 * so every filter and join stays as it was.
 */
public final class TableAccess {
  private final AccessTerms terms;
  private final Catalog.Table table;
  private final TableRows filtered;
  private final List<Offer> offers = new ArrayList<>();
  private final Optional<KeyList> keys;

  /**
   * Finds what the table's own filter offers.
   *
   * @param condition over the scanned columns
   * @param mostKeys that a list may have
   */
  public TableAccess(
      AccessTerms terms, List<Integer> columns, Optional<Expr> condition, int mostKeys) {
    this.terms = terms;
    this.table = terms.table();
    TableRows all = TableRows.of(table, columns);
    filtered = condition.map(where -> all.then(new Step.Filter(0, where))).orElse(all);
    keys = KeyList.of(filtered, terms.indexes()).filter(list -> list.rows().size() <= mostKeys);
    keys.ifPresent(list -> offers.add(new Offer.OfKeys(list, terms.indexPaths())));
    if (!takesKeys() && keys.filter(KeyList::isShort).isEmpty() && terms.ranges() != Ranges.NONE) {
      KeyRange.all(table, terms.keys(), filtered.restrictions()).stream()
          .filter(this::isWorthOffering)
          .min(Comparator.comparing(range -> !range.isSelective()))
          .ifPresent(this::offer);
    }
  }

  /** One key reveals less than a scan does, and an indexed table's owner has asked for probes. */
  private boolean takesKeys() {
    return keys.filter(
            list ->
                terms.forced().isPresent()
                    || list.rows().size() == 1
                    || (list.isShort() && isIndexed()))
        .isPresent();
  }

  private boolean isIndexed() {
    return table.storage() == Catalog.Storage.INDEXED;
  }

  /** A long range is not worth showing, unless its size is that of the filter's result. */
  private boolean isWorthOffering(KeyRange range) {
    boolean decides = range.decides(filtered.conjuncts());
    if (range.values().isEmpty() || (terms.ranges() == Ranges.BOUNDED && !decides)) {
      return false;
    }
    return terms.forced().isPresent()
        || (!range.isOneKey() && (range.isSelective() || decides || terms.plain()));
  }

  /** There is one range only, or a server could count each indexed predicate by itself. */
  private void offer(KeyRange range) {
    int count = terms.ranges() == Ranges.BOUNDED ? Step.Limit.RESULT_BOUND : Step.Limit.ABSENT;
    List<Path> all = terms.paths(range.key());
    // Of equal prices the first wins, and a range that is seldom short should not earn an index.
    List<List<Path>> lists =
        range.isSelective()
            ? List.of(all, without(all, Path.CONTINUOUS))
            : List.of(without(all, Path.INDEX), all);
    lists.stream()
        .distinct()
        .filter(paths -> !without(paths, Path.SCAN).isEmpty())
        .forEach(
            paths ->
                offers.add(
                    new Offer.OfRange(range, range.decides(filtered.conjuncts()), count, paths)));
  }

  private static List<Path> without(List<Path> paths, Path left) {
    return paths.stream().filter(path -> path != left).toList();
  }

  public List<Problem.Access> describe() {
    return offers.stream().map(offer -> offer.describe(table)).toList();
  }

  /** Whether it may be read by none of its offers. If not, the first needs no choice. */
  public boolean scans() {
    boolean asked = terms.forced().isPresent() || (isIndexed() && keys.isEmpty() && !terms.plain());
    return offers.isEmpty() || !(takesKeys() || asked);
  }

  public int keyCount() {
    return keys.map(list -> list.rows().size()).orElse(0);
  }

  /** Whether a revealed size could make another of its offers the best. */
  public boolean dependsOnSizes() {
    return scans() && describe().stream().anyMatch(access -> !access.likelyShort());
  }

  /** Whether the offer gives one slot for each of a few keys, so none needs compacting away. */
  public boolean isShortList(int offer) {
    return offers.get(offer) instanceof Offer.OfKeys list && list.keys().isShort();
  }

  public Step.TableRead read(int offer, Draft draft) {
    return offers.get(offer).read(filtered.scan(), draft);
  }

  /** With none of its offers: by a dictionary if the filter leads to one, and else whole. */
  public Step.TableRead scan(Draft draft) {
    return terms.plain() && terms.forced().isEmpty()
        ? DictionarySearch.of(filtered)
            .map(search -> search.read(filtered.scan(), draft))
            .orElse(filtered.scan())
        : filtered.scan();
  }

  /** For each unique key that a join could complete, the ordinals that the filter leaves open. */
  public List<List<Integer>> probeKeys() {
    List<Restriction> own = filtered.restrictions();
    return indexesForJoins().stream()
        .filter(Key::unique)
        .map(
            key ->
                key.columns().stream()
                    .filter(
                        column -> Restriction.find(own, column, Restriction.Side.EQUAL).isEmpty())
                    .toList())
        .filter(open -> !open.isEmpty() && filtered.ordinals().containsAll(open))
        .toList();
  }

  /** Whether a hint asks for an index, and only a join or a limit could lead to one. */
  public boolean awaitsIndex() {
    return terms.forced().equals(Optional.of(Path.INDEX)) && offers.isEmpty();
  }

  private boolean narrows() {
    return terms.narrows() && !takesKeys();
  }

  private List<Key> indexesForJoins() {
    return narrows() ? terms.indexes() : List.of();
  }

  /** Adds the limit anew, if its rows come first or last in a key. That reveals nothing. */
  public Optional<Integer> limit(Step.Limit limit, Draft draft) {
    return TableRows.at(limit.input(), table, draft)
        .filter(rows -> narrows() && limit.count() != Step.Limit.ABSENT)
        .flatMap(rows -> LimitedRange.of(rows, terms.keys()))
        .map(first -> first.write(limit, terms.paths(first.range().key()), draft));
  }

  /**
   * One side of a join.
   *
   * @param keys with the other side on their left
   */
  public record Side(int step, int other, List<Step.JoinKey> keys, KnownColumns columns) {}

  /** Adds the side anew, with a probe for one of the {@link #probeKeys}. */
  public int probe(Side side, Draft draft) {
    JoinSide rows = joinSide(side, draft);
    return indexesForJoins().stream()
        .flatMap(key -> rows.probe(key, terms.indexPaths(), draft).stream())
        .findFirst()
        .map(read -> rows.addOver(read, draft))
        .orElseThrow();
  }

  /** Adds the side anew, if the other side's filter leaves it a narrower range than its own. */
  public Optional<Integer> narrow(Side side, Draft draft) {
    if (!narrows() || terms.ranges() != Ranges.REVEALED) {
      return Optional.empty();
    }
    JoinSide rows = joinSide(side, draft);
    return rows.range(terms.keys()).map(range -> rows.addOver(read(range, draft), draft));
  }

  /** A whole unique key is a probe, which reveals nothing. */
  private Step.TableRead read(KeyRange range, Draft draft) {
    List<Path> paths = terms.paths(range.key());
    return range.isOneKey() && terms.forced().orElse(Path.INDEX) == Path.INDEX
        ? new KeyList(range.key(), List.of(range.values()))
            .read(filtered.scan(), terms.indexPaths(), draft)
        : range.read(filtered.scan(), Step.Limit.ABSENT, paths, draft);
  }

  private JoinSide joinSide(Side side, Draft draft) {
    TableRows rows = TableRows.at(side.step(), table, draft).orElseThrow();
    return JoinSide.of(rows, side.other(), side.keys(), side.columns());
  }
}
