package dev.tacitdb.benchmarks.choices;

import static dev.tacitdb.benchmarks.choices.Tables.weight;

import dev.tacitdb.benchmarks.Answer;
import dev.tacitdb.benchmarks.choices.Cell.Decision;
import dev.tacitdb.benchmarks.choices.Tables.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The grid's queries on several tables. Each gives a count and a sum. */
record JoinCells(Tables tables) {
  /** An alternative that compares more pairs of slots than this would take many seconds. */
  static final long MAX_PAIRS = 3_000_000_000L;

  private static final int MAX_PROBES = 4096;
  private static final int SMALL = 32;
  private static final List<String> ORDERS = List.of("Leading(item m s)", "Leading(m s item)");

  Stream<Cell> all() {
    return Stream.of(
            tables.dimensions().stream().filter(size -> size <= MAX_PROBES).map(this::indexJoin),
            tables.dimensions().stream().map(this::join),
            Stream.of(orderReuse()),
            Stream.of(tables.rows() / 8, tables.rows()).map(this::joinOrder),
            Stream.of(1, 10, 50, 95).map(this::filteredJoins))
        .flatMap(Function.identity());
  }

  private Cell indexJoin(int size) {
    long[] prices = tables.items().mapToLong(Item::price).toArray();
    return new Cell(
        Decision.INDEX_JOIN,
        size + " keys",
        "SELECT count(*), sum(price) FROM dim_%d d JOIN item ON item.id = d.weight".formatted(size),
        totals(
            LongStream.range(0, size)
                .map(Tables::weight)
                .filter(id -> id < prices.length)
                .map(id -> prices[(int) id])),
        List.of("SeqScan(item)", "IndexScan(item)"));
  }

  private Cell join(int size) {
    var hints = new ArrayList<>(List.of("MergeJoin"));
    if ((long) size * tables.rows() <= MAX_PAIRS) {
      hints.add("NestLoop");
    }
    return new Cell(
        Decision.JOIN,
        size + " on the right",
        "SELECT count(*), sum(weight) FROM item JOIN dim_%d d ON d.id = pick".formatted(size),
        totals(LongStream.range(0, size).map(Tables::weight)),
        hints);
  }

  private Cell orderReuse() {
    return new Cell(
        Decision.ORDER_REUSE,
        "equal sides",
        "SELECT count(*), sum(price + weight) FROM item JOIN dim_%d d ON d.id = item.id"
            .formatted(tables.rows()),
        totals(tables.items().mapToLong(item -> item.price() + weight(item.id()))),
        List.of("OrderReuse", "NoOrderReuse"));
  }

  private Cell joinOrder(int middle) {
    return new Cell(
        Decision.JOIN_ORDER,
        middle + " in the middle",
        chain(middle),
        chained(tables.items(), middle),
        ORDERS);
  }

  private Cell filteredJoins(int percent) {
    long count = percent * (long) tables.rows() / 100;
    int middle = tables.rows() / 8;
    return new Cell(
        Decision.FILTERED_JOINS,
        count + " rows",
        chain(middle) + " WHERE pick < " + count,
        chained(tables.items().filter(item -> item.pick() < count), middle),
        ORDERS.stream()
            .flatMap(order -> Stream.of(order + " Reveal(item)", order + " NoReveal"))
            .toList());
  }

  /** Each item has one partner in the middle table, and that has one in a small table. */
  private static String chain(int middle) {
    return "SELECT count(*), sum(price + s.weight) FROM item"
        + " JOIN dim_%1$d m ON m.id = price %% %1$d".formatted(middle)
        + " JOIN dim_%1$d s ON s.id = m.weight %% %1$d".formatted(SMALL);
  }

  private static Answer chained(Stream<Item> items, int middle) {
    return totals(items.mapToLong(i -> i.price() + weight(weight(i.price() % middle) % SMALL)));
  }

  private static Answer totals(LongStream values) {
    LongSummaryStatistics totals = values.summaryStatistics();
    return Answer.of(Stream.of(List.of(totals.getCount(), totals.getSum())));
  }
}
