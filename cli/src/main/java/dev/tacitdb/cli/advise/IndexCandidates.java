package dev.tacitdb.cli.advise;

import static java.util.stream.Collectors.joining;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Encoding;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.plan.Expr;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The indexes that a statement's filters, sorts and joins could use. */
record IndexCandidates(TableSamples samples, List<Allowance> allowances) {
  /** The planner prices a range as if its rows were the filter's, so it must not be much wider. */
  private static final double WIDEST_OVER_FILTER = 3;

  /** A share of the rows that is too small for a sample to tell from none. */
  private static final double NEGLIGIBLE_SHARE = 2e-4;

  List<Item> of(Usage usage) {
    List<Integer> equal = compared(usage, false);
    List<List<Integer>> keys = new ArrayList<>(List.of(equal));
    equal.forEach(column -> keys.add(List.of(column)));
    compared(usage, true).forEach(column -> keys.add(concat(equal, List.of(column))));
    keys.add(concat(equal, usage.order()));
    keys.removeIf(key -> !isNarrow(usage, column -> key.contains(column.index())));
    for (int column : usage.joined()) {
      if (column < usage.table().columns().size()
          && samples.distinct(usage.table(), column) * NEGLIGIBLE_SHARE >= 1) {
        keys.add(List.of(column));
      }
    }
    Catalog.Table table = usage.table();
    return keys.stream()
        .filter(key -> !key.isEmpty() && Collections.max(key) < table.columns().size())
        .filter(key -> table.allIndexes().stream().noneMatch(index -> startsWith(index, key)))
        .flatMap(key -> index(table, table.columnNames(key), key).stream())
        .toList();
  }

  /** On columns whose values come from the sources. Empty if that would leak too much. */
  Optional<Item> index(Catalog.Table table, List<String> columns, Collection<Integer> sources) {
    boolean plain = table.options().encrypted();
    if (plain
        && !sources.stream()
            .allMatch(c -> Allowance.permits(allowances, table, c, Encoding.of(1)))) {
      return Optional.empty();
    }
    Set<String> needs = new HashSet<>(Set.of(Item.TREES));
    sources.forEach(column -> needs.add(Item.unveiled(column)));
    List<String> ddl = new ArrayList<>();
    if (table.storage() == Catalog.Storage.LINEAR) {
      ddl.add(Item.setStorage(table, Catalog.Storage.INDEXED));
      needs.add(Item.STORAGE);
    }
    ddl.add(
        "CREATE INDEX ON %s (%s)"
            .formatted(
                Names.quoted(table.name()),
                columns.stream().map(Names::quoted).collect(joining(", "))));
    String leakage =
        plain
            ? Item.leakageOf(Encoding.of(1))
            : "none of any value. As the mode permits, the rounded size of each range that is read";
    return Optional.of(
        new Item(table.id(), ddl, leakage, plain ? 1 + Encoding.KINDS : 0, Set.of(), needs));
  }

  /** Whether the conjuncts that compare just the key's columns do most of the filter's work. */
  boolean isNarrow(Usage usage, Predicate<Expr.Column> inKey) {
    List<Expr> used =
        usage.filter().stream()
            .filter(c -> Usage.compared(c, false).or(() -> Usage.compared(c, true)).isPresent())
            .filter(conjunct -> Expressions.columns(conjunct).stream().allMatch(inKey))
            .toList();
    Rows parameters = usage.entry().reading().logical().parameters();
    return samples.share(usage.table(), used, parameters).orElse(0)
        <= NEGLIGIBLE_SHARE
            + WIDEST_OVER_FILTER
                * samples.share(usage.table(), usage.filter(), parameters).orElse(1);
  }

  private static List<Integer> compared(Usage usage, boolean ranges) {
    return usage.filter().stream()
        .flatMap(conjunct -> Usage.compared(conjunct, ranges).stream())
        .filter(Expr.Column.class::isInstance)
        .map(column -> ((Expr.Column) column).index())
        .distinct()
        .toList();
  }

  private static boolean startsWith(Catalog.Index index, List<Integer> key) {
    return Collections.indexOfSubList(index.columns(), key) == 0;
  }

  private static List<Integer> concat(List<Integer> first, List<Integer> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }
}
