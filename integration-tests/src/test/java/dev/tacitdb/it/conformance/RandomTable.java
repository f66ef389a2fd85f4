package dev.tacitdb.it.conformance;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A table or a subquery. Its columns are c0, c1 and so on, and the first is an integer. */
record RandomTable(String name, List<Kind> kinds) {
  private static final int MAX_ROWS = 14;

  /** A column as an expression may name it. */
  record Column(String name, Kind kind) {}

  static RandomTable of(String name, Dice dice) {
    List<Kind> kinds = new ArrayList<>(List.of(Kind.INTEGER));
    kinds.addAll(dice.several(1, 5, () -> Kind.any(dice)));
    return new RandomTable(name, kinds);
  }

  List<Column> columns(String alias) {
    return places().mapToObj(i -> new Column(alias + ".c" + i, kinds.get(i))).toList();
  }

  /** Makes it and fills it. */
  List<String> creation(Dice dice, String with) {
    boolean keyed = !dice.oneIn(3);
    String columns =
        places()
            .mapToObj(i -> "c" + i + " " + dice.pick(kinds.get(i).columnTypes))
            .collect(joining(", "));
    List<String> statements = new ArrayList<>();
    statements.add(
        "CREATE TABLE %s (%s%s)%s"
            .formatted(name, columns, keyed ? ", PRIMARY KEY (c0)" : "", with));
    if (dice.oneIn(2)) {
      statements.add("CREATE INDEX ON %s (c%d)".formatted(name, dice.between(1, kinds.size() - 1)));
    }
    IntStream.range(0, dice.between(0, MAX_ROWS))
        .mapToObj(row -> row(dice, keyed ? "" + row : value(dice, Kind.INTEGER)))
        .reduce((rows, row) -> rows + ", " + row)
        .ifPresent(rows -> statements.add("INSERT INTO " + name + " VALUES " + rows));
    return statements;
  }

  String row(Dice dice, String first) {
    return kinds.stream()
        .skip(1)
        .map(kind -> value(dice, kind))
        .collect(joining(", ", "(" + first + ", ", ")"));
  }

  private static String value(Dice dice, Kind kind) {
    return dice.oneIn(6) ? "NULL" : dice.pick(kind.constants);
  }

  private IntStream places() {
    return IntStream.range(0, kinds.size());
  }
}
