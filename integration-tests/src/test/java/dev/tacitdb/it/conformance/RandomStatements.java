package dev.tacitdb.it.conformance;

import static java.util.stream.Collectors.joining;

import dev.tacitdb.it.conformance.RandomTable.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Queries and writes over some tables, each with one right answer. */
final class RandomStatements {
  private static final int DEPTH = 2;

  private final Dice dice;
  private final List<RandomTable> tables;
  private int aliases;

  /** What a FROM clause says, and the columns that it gives. */
  private record From(String sql, List<Column> columns) {}

  RandomStatements(Dice dice, List<RandomTable> tables) {
    this.dice = dice;
    this.tables = tables;
  }

  /** Sorted by all its columns. */
  String query() {
    List<Kind> kinds = dice.several(1, 3, () -> Kind.any(dice));
    return query(kinds, DEPTH) + order(kinds) + dice.maybe(4, this::limit);
  }

  String write() {
    RandomTable table = dice.pick(tables);
    List<Column> columns = table.columns(table.name());
    int place = dice.between(1, columns.size() - 1);
    String value = new RandomExpressions(dice, columns).of(columns.get(place).kind(), 1);
    return switch (dice.between(0, 3)) {
      case 0 -> "DELETE FROM %s WHERE c0 > 4 AND %s".formatted(table.name(), condition(columns, 1));
      case 1 ->
          "UPDATE %s SET c%d = %s WHERE %s"
              .formatted(table.name(), place, value, condition(columns, 1));
      default ->
          "INSERT INTO %s VALUES %s%s"
              .formatted(
                  table.name(),
                  table.row(dice, "" + dice.between(0, 20)),
                  dice.maybe(2, () -> " ON CONFLICT DO NOTHING"));
    };
  }

  private String query(List<Kind> kinds, int depth) {
    if (depth == 0 || !dice.oneIn(6)) {
      return select(kinds, depth);
    }
    return "(%s) %s%s (%s)"
        .formatted(
            select(kinds, depth - 1),
            dice.pick("UNION", "INTERSECT", "EXCEPT"),
            dice.pick("", " ALL"),
            select(kinds, depth - 1));
  }

  private String select(List<Kind> kinds, int depth) {
    From from = from(depth);
    var rows = new RandomExpressions(dice, from.columns());
    String source =
        " FROM " + from.sql() + (dice.oneIn(3) ? "" : " WHERE " + condition(from.columns(), depth));
    if (!dice.oneIn(3)) {
      return "SELECT "
          + dice.maybe(6, () -> "DISTINCT ")
          + items(kinds, item(rows, depth))
          + source;
    }
    List<Column> keys = dice.several(0, 2, () -> dice.pick(from.columns()));
    var groups = new RandomExpressions(dice, keys);
    String names = keys.stream().map(Column::name).distinct().collect(joining(", "));
    return "SELECT "
        + items(kinds, kind -> dice.oneIn(3) ? groups.of(kind, 1) : rows.aggregate(kind))
        + source
        + (keys.isEmpty() ? "" : " GROUP BY " + dice.pick(names, names, "ROLLUP (" + names + ")"))
        + dice.maybe(4, () -> " HAVING " + rows.aggregate(Kind.INTEGER) + " > 1");
  }

  private Function<Kind, String> item(RandomExpressions rows, int depth) {
    return kind -> {
      if (dice.oneIn(7)) {
        return rows.window(kind);
      }
      return depth > 0 && dice.oneIn(8) ? scalar(kind, rows.columns()) : rows.of(kind, 2);
    };
  }

  private From from(int depth) {
    From left = relation(depth);
    for (int joins = dice.between(0, depth); joins > 0; joins--) {
      From right = relation(depth - 1);
      List<Column> both = both(left.columns(), right.columns());
      String on =
          equality(left.columns(), right.columns())
              + dice.maybe(
                  3, () -> " AND " + new RandomExpressions(dice, both).of(Kind.BOOLEAN, 1));
      String join = dice.pick("JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");
      left = new From(String.join(" ", left.sql(), join, right.sql(), "ON", on), both);
    }
    return left;
  }

  private From relation(int depth) {
    String alias = "a" + ++aliases;
    if (depth == 0 || !dice.oneIn(5)) {
      RandomTable table = dice.pick(tables);
      return new From(table.name() + " " + alias, table.columns(alias));
    }
    RandomTable shape = RandomTable.of(alias, dice);
    String sql =
        query(shape.kinds(), depth - 1) + dice.maybe(4, () -> order(shape.kinds()) + limit());
    return new From("(" + sql + ") " + alias, shape.columns(alias));
  }

  private String condition(List<Column> columns, int depth) {
    var rows = new RandomExpressions(dice, columns);
    if (depth == 0 || !dice.oneIn(3)) {
      return rows.of(Kind.BOOLEAN, 2);
    }
    Kind kind = Kind.any(dice);
    From inner = relation(0);
    String source = correlated(inner, columns, depth - 1);
    String values =
        "(SELECT " + new RandomExpressions(dice, inner.columns()).column(kind) + source + ")";
    String test =
        switch (dice.between(0, 3)) {
          case 0 -> dice.pick("", "NOT ") + "EXISTS " + values;
          case 1 -> rows.column(kind) + dice.pick(" IN ", " NOT IN ") + values;
          case 2 -> rows.column(kind) + dice.pick(" > ALL ", " <= ANY ") + values;
          default -> rows.column(kind) + " >= " + scalar(kind, columns);
        };
    return "("
        + test
        + dice.maybe(2, () -> dice.pick(" AND ", " OR ") + condition(columns, 0))
        + ")";
  }

  private String scalar(Kind kind, List<Column> outer) {
    From inner = relation(0);
    return "(SELECT %s%s)"
        .formatted(
            new RandomExpressions(dice, inner.columns()).aggregate(kind),
            correlated(inner, outer, 0));
  }

  private String correlated(From inner, List<Column> outer, int depth) {
    String condition =
        switch (dice.between(0, 3)) {
          case 0 -> condition(inner.columns(), depth);
          case 1 -> condition(both(inner.columns(), outer), depth);
          default -> equality(inner.columns(), outer);
        };
    return " FROM " + inner.sql() + " WHERE " + condition;
  }

  private String equality(List<Column> left, List<Column> right) {
    return new RandomExpressions(dice, left).column(Kind.INTEGER)
        + " = "
        + new RandomExpressions(dice, right).column(Kind.INTEGER);
  }

  private String order(List<Kind> kinds) {
    var any = new RandomExpressions(dice, List.of());
    return IntStream.rangeClosed(1, kinds.size())
        .mapToObj(place -> place + any.direction())
        .collect(joining(", ", " ORDER BY ", ""));
  }

  private String limit() {
    return " LIMIT " + dice.between(0, 6) + dice.maybe(3, () -> " OFFSET " + dice.between(0, 3));
  }

  private static String items(List<Kind> kinds, Function<Kind, String> item) {
    List<String> items = new ArrayList<>();
    kinds.forEach(kind -> items.add(item.apply(kind) + " AS c" + items.size()));
    return String.join(", ", items);
  }

  private static List<Column> both(List<Column> some, List<Column> others) {
    return Stream.concat(some.stream(), others.stream()).toList();
  }
}
