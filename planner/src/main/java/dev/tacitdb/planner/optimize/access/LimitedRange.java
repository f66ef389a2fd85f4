package dev.tacitdb.planner.optimize.access;

import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A LIMIT whose rows are the first, or the last, in a range of an index. */
record LimitedRange(TableRows rows, KeyRange range, boolean descending) {
  static Optional<LimitedRange> of(TableRows rows, List<Key> keys) {
    if (rows.steps(Step.Filter.class).size() != rows.filter().stream().count()
        || rows.steps(Step.Sort.class).size() > 1
        || rows.steps(Step.Project.class).stream().anyMatch(LimitedRange::computes)) {
      return Optional.empty();
    }
    List<Step.SortKey> order = order(rows);
    return KeyRange.all(rows.table(), keys, rows.restrictions()).stream()
        .filter(range -> range.decides(rows.conjuncts()))
        .filter(range -> !order.isEmpty() || !range.values().isEmpty() || range.isInTableOrder())
        .flatMap(
            range -> range.descendsFor(order).map(d -> new LimitedRange(rows, range, d)).stream())
        .findFirst();
  }

  /**
   * Adds the steps up to the limit. They sort by the index's whole order, so that ties fall the
   * same way with the index and without, and on every page.
   */
  int write(Step.Limit limit, List<Path> paths, Draft draft) {
    boolean sorts = descending || !range.isInTableOrder();
    List<Integer> order = sorts ? range.order() : List.of();
    List<Integer> scanned = rows.scan().columns();
    List<Integer> columns =
        Stream.concat(scanned.stream(), order.stream().filter(c -> !scanned.contains(c))).toList();
    int last =
        draft.add(
            new Step.Range(
                draft.addRow(range.values()),
                rows.table().id(),
                columns,
                range.shape(descending),
                limit.offset(),
                limit.count(),
                paths));
    if (rows.filter().isPresent()) {
      last = draft.add(new Step.Filter(last, rows.filter().get().condition()));
    }
    if (!order.isEmpty()) {
      last = draft.add(new Step.Sort(shrink(last, draft), sortKeys(order, columns)));
    }
    last = draft.add(new Step.Limit(last, limit.offset(), limit.count()));
    return columns.equals(rows.ordinals()) ? last : draft.add(new Step.Project(last, row(columns)));
  }

  /**
   * The server's compaction spares a scan the sort of the whole table. The engine skips it when the
   * index answers, so it stands for no point's size.
   */
  private int shrink(int input, Draft draft) {
    return rows.steps(Step.Compact.class).stream()
        .findFirst()
        .map(compact -> draft.add(new Step.Compact(input, compact.methods())))
        .orElse(input);
  }

  private List<Step.SortKey> sortKeys(List<Integer> order, List<Integer> columns) {
    return order.stream()
        .map(column -> new Step.SortKey(columns.indexOf(column), descending, descending))
        .toList();
  }

  private List<Expr> row(List<Integer> columns) {
    return rows.ordinals().stream()
        .<Expr>map(c -> new Expr.Column(columns.indexOf(c), rows.table().typeAt(c)))
        .toList();
  }

  private static boolean computes(Step.Project project) {
    return !project.expressions().stream().allMatch(Expr.Column.class::isInstance);
  }

  /** The ORDER BY, by the ordinals of its columns. */
  private static List<Step.SortKey> order(TableRows rows) {
    List<Integer> ordinals = rows.scan().columns();
    for (Step step : rows.above()) {
      List<Integer> input = ordinals;
      if (step instanceof Step.Sort sort) {
        return sort.keys().stream()
            .map(k -> new Step.SortKey(input.get(k.column()), k.descending(), k.nullsFirst()))
            .toList();
      }
      ordinals = TableRows.ordinalsAfter(step, input);
    }
    return List.of();
  }
}
