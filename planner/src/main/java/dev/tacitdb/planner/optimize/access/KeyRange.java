package dev.tacitdb.planner.optimize.access;

import static dev.tacitdb.protocol.plan.Step.Limit.ABSENT;

import dev.tacitdb.planner.optimize.access.Restriction.Side;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.End;
import dev.tacitdb.protocol.plan.Step.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The part of an index that restrictions leave.
 *
 * @param equalities on the first columns of the key
 * @param ends on the next column: none, one, or the lower and then the upper
 */
record KeyRange(
    Catalog.Table table, Key key, List<Restriction> equalities, List<Restriction> ends) {
  private static final Comparator<KeyRange> NARROWEST =
      Comparator.<KeyRange>comparingInt(range -> -range.equalities.size())
          .thenComparingInt(range -> -range.ends.size());

  /** One for each index, those that are likely to hold the fewest rows first. */
  static List<KeyRange> all(Catalog.Table table, List<Key> keys, List<Restriction> restrictions) {
    return keys.stream().map(key -> of(table, key, restrictions)).sorted(NARROWEST).toList();
  }

  private static KeyRange of(Catalog.Table table, Key key, List<Restriction> restrictions) {
    List<Restriction> equalities = new ArrayList<>();
    List<Restriction> ends = new ArrayList<>();
    for (int column : key.columns()) {
      Optional<Restriction> equality = Restriction.find(restrictions, column, Side.EQUAL);
      if (equality.isEmpty()) {
        Restriction.find(restrictions, column, Side.LOWER).ifPresent(ends::add);
        Restriction.find(restrictions, column, Side.UPPER).ifPresent(ends::add);
        break;
      }
      equalities.add(equality.get());
    }
    return new KeyRange(table, key, equalities, ends);
  }

  /**
   * Whether it tends to hold few rows. Half of a primary key's line is seldom a small part of a
   * table, so that takes an owner who asked for the index.
   */
  boolean isSelective() {
    boolean askedFor = table.storage() == Catalog.Storage.INDEXED || !isOfPrimaryKey();
    return !equalities.isEmpty() || ends.size() >= (askedFor ? 1 : 2);
  }

  /** Whether every row in the range passes all the conjuncts that it was made from. */
  boolean decides(List<Expr> conjuncts) {
    return restrictions().filter(Restriction::exact).count() == conjuncts.size();
  }

  List<Expr> values() {
    return restrictions().map(Restriction::value).toList();
  }

  boolean isOfPrimaryKey() {
    return key.columns().equals(table.primaryKey());
  }

  boolean isOneKey() {
    return key.unique() && equalities.size() == key.columns().size();
  }

  /** All of the range, in place of a scan. */
  Step.TableRead read(Step.Scan scan, int count, List<Path> paths, Draft draft) {
    int input = draft.addRow(values());
    return new Step.Range(input, scan.table(), scan.columns(), shape(false), ABSENT, count, paths);
  }

  Step.RangeShape shape(boolean descending) {
    return new Step.RangeShape(
        key.columns(), equalities.size(), end(Side.LOWER), end(Side.UPPER), descending);
  }

  /** The columns that order the range's rows in the index, with no ties. */
  List<Integer> order() {
    boolean distinct = key.unique() && key.columns().stream().noneMatch(this::mayBeNull);
    List<Integer> ties = distinct ? List.of() : table.storageKey();
    return varying(Stream.concat(key.columns().stream(), ties.stream()));
  }

  /** Whether the range's rows are in the same order in the table. */
  boolean isInTableOrder() {
    return order().equals(varying(table.storageKey().stream()));
  }

  /**
   * Whether to read the range from its upper end to get its rows in the order of these keys, which
   * name the table's columns. Empty if neither end will do.
   */
  Optional<Boolean> descendsFor(List<Step.SortKey> keys) {
    List<Step.SortKey> wanted = keys.stream().filter(key -> !isFixed(key.column())).toList();
    List<Integer> order = order();
    boolean descending = !wanted.isEmpty() && wanted.get(0).descending();
    for (int i = 0; i < Math.min(wanted.size(), order.size()); i++) {
      Step.SortKey sorted = wanted.get(i);
      if (sorted.column() != order.get(i)
          || sorted.descending() != descending
          || (sorted.nullsFirst() != descending && mayBeNull(sorted.column()))) {
        return Optional.empty();
      }
    }
    return Optional.of(descending);
  }

  private List<Integer> varying(Stream<Integer> columns) {
    return columns.filter(column -> !isFixed(column)).distinct().toList();
  }

  private boolean isFixed(int column) {
    return equalities.stream().anyMatch(equality -> equality.column() == column);
  }

  private boolean mayBeNull(int column) {
    return column < table.columns().size()
        && table.columns().get(column).nullable()
        && restrictions().noneMatch(restriction -> restriction.column() == column);
  }

  private End end(Side side) {
    return ends.stream()
        .filter(end -> end.side() == side)
        .map(Restriction::end)
        .findFirst()
        .orElse(End.OPEN);
  }

  private Stream<Restriction> restrictions() {
    return Stream.concat(equalities.stream(), ends.stream());
  }
}
