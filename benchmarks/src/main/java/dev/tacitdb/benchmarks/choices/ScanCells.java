package dev.tacitdb.benchmarks.choices;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import dev.tacitdb.benchmarks.Answer;
import dev.tacitdb.benchmarks.choices.Cell.Decision;
import dev.tacitdb.benchmarks.choices.Tables.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The grid's queries on one table. */
record ScanCells(Tables tables) {
  /** Above this, one run of a baseline select takes many seconds. */
  private static final int MAX_BASELINE_ROWS = 100_000;

  Stream<Cell> all() {
    return Stream.of(
            counts().map(this::select),
            Stream.of(point()),
            counts().map(this::range),
            Stream.of(4, 60, 900).map(this::grouping),
            counts().map(this::fusion),
            counts().map(this::reveal))
        .flatMap(Function.identity());
  }

  /** Five rows, and then 1%, 10%, 50% and 95% of them. */
  private Stream<Long> counts() {
    return Stream.concat(
            Stream.of(5L),
            Stream.of(1, 10, 50, 95).map(share -> share * (long) tables.rows() / 100))
        .distinct();
  }

  private Cell select(long count) {
    var hints = new ArrayList<>(List.of("LargeSelect", "RoutingSelect"));
    if (count * tables.rows() <= JoinCells.MAX_PAIRS) {
      hints.add("SmallSelect");
    }
    if (tables.rows() <= MAX_BASELINE_ROWS) {
      hints.addAll(List.of("HashSelect", "NaiveSelect"));
    }
    return new Cell(
        Decision.SELECT,
        count + " rows",
        "SELECT price, note FROM item WHERE pick < " + count,
        Answer.of(picked(count).map(item -> List.of(item.price(), item.note()))),
        hints);
  }

  private Cell point() {
    long id = tables.rows() / 3;
    return new Cell(
        Decision.POINT,
        "1 row",
        "SELECT note FROM item WHERE id = " + id,
        Answer.of(tables.items().filter(item -> item.id() == id).map(item -> List.of(item.note()))),
        List.of("SeqScan(item)", "IndexScan(item)"));
  }

  private Cell range(long count) {
    long first = (tables.rows() - count) / 2;
    return new Cell(
        Decision.RANGE,
        count + " rows",
        "SELECT price, note FROM item WHERE id >= %d AND id < %d".formatted(first, first + count),
        Answer.of(tables.items().skip(first).limit(count).map(i -> List.of(i.price(), i.note()))),
        List.of("SeqScan(item)", "IndexScan(item)", "ContinuousScan(item)"));
  }

  private Cell grouping(int groups) {
    return new Cell(
        Decision.GROUPING,
        groups + " groups",
        "SELECT pick %% %1$d, sum(price) FROM item GROUP BY pick %% %1$d".formatted(groups),
        Answer.of(
            tables
                .items()
                .collect(groupingBy(item -> item.pick() % groups, summingLong(Item::price)))
                .entrySet()
                .stream()
                .map(group -> List.of(group.getKey(), group.getValue()))),
        List.of("SortGroup", "FewGroups"));
  }

  private Cell fusion(long count) {
    long sum = picked(count).mapToLong(item -> item.price() + item.pick()).sum();
    return new Cell(
        Decision.FUSION,
        count + " rows",
        "SELECT count(*), sum(price + pick) FROM item WHERE pick < " + count,
        Answer.of(Stream.of(List.of(count, sum))),
        List.of("FusedAggregate", "NoFusedAggregate NoReveal", "NoFusedAggregate Reveal(item)"));
  }

  private Cell reveal(long count) {
    return new Cell(
        Decision.REVEAL,
        count + " rows",
        "SELECT price, note FROM item WHERE pick < %d ORDER BY price, id LIMIT 5".formatted(count),
        Answer.of(
            picked(count)
                .sorted(comparingLong(Item::price).thenComparingLong(Item::id))
                .limit(5)
                .map(item -> List.of(item.price(), item.note()))),
        List.of("Reveal(item)", "NoReveal"));
  }

  private Stream<Item> picked(long count) {
    return tables.items().filter(item -> item.pick() < count);
  }
}
