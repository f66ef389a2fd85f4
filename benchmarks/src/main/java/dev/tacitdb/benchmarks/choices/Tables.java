package dev.tacitdb.benchmarks.choices;

import dev.tacitdb.benchmarks.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The grid's data, as formulas, so that answers can be worked out without the database. A table
 * {@code dim_N} has the ids below N.
 */
record Tables(int rows) {
  /** A prime above any number of rows, so that multiplying by it permutes the ids. */
  private static final long SHUFFLE = 1_000_000_007;

  private static final List<Integer> SMALL_DIMENSIONS = List.of(4, 32, 256, 2048);

  /** The pick is a permutation of the ids, so {@code pick < k} keeps k scattered rows. */
  record Item(long id, long pick, long price, String note) {}

  Stream<Item> items() {
    return LongStream.range(0, rows)
        .mapToObj(id -> new Item(id, id * SHUFFLE % rows, id * 7919 % 100_003, "note " + id));
  }

  /** Of a dimension's row. Each of 0 to 999 is about as common. */
  static long weight(long id) {
    return id * 613 % 1000;
  }

  List<Integer> dimensions() {
    return Stream.concat(SMALL_DIMENSIONS.stream(), Stream.of(rows / 8, rows))
        .filter(size -> size <= rows)
        .distinct()
        .sorted()
        .toList();
  }

  void load(Connection connection) throws SQLException {
    Sql.run(
        connection,
        "CREATE TABLE item (id BIGINT PRIMARY KEY, pick BIGINT NOT NULL, price BIGINT NOT NULL,"
            + " note VARCHAR(32) NOT NULL)");
    Sql.load(connection, "item", 4, items().map(i -> List.of(i.id, i.pick, i.price, i.note)));
    for (int size : dimensions()) {
      Sql.run(
          connection,
          "CREATE TABLE dim_%d (id BIGINT PRIMARY KEY, weight BIGINT NOT NULL)".formatted(size)
              + " WITH (storage = 'linear')");
      Sql.load(
          connection,
          "dim_" + size,
          2,
          LongStream.range(0, size).mapToObj(id -> List.of(id, weight(id))));
    }
    Sql.run(connection, "REINDEX TABLE item");
  }
}
