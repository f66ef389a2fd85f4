package dev.tacitdb.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A table with a column of each encoding agrees with an oblivious twin through random writes,
 * merges, changes of encoding and restarts. In a statement, {@code #} is either table.
 */
class DictionaryAnswersTest extends OwnServerTest {
  private static final int KINDS = 9;
  private static final int ROUNDS = 14 * Integer.getInteger("tacit.effort", 1);

  private final Random random = new Random(Long.getLong("tacit.seed", 1));
  private Connection connection;
  private String type;
  private int nextId;
  private int searches;

  @ParameterizedTest
  @CsvSource({"VARCHAR(60), true", "'DECIMAL(20,2)', false", "DATE, true"})
  void allNineAgreeWithAPlainTable(String columnType, boolean keyed) throws Exception {
    type = columnType;
    connection = server.connect();
    String id = keyed ? "id INT PRIMARY KEY, " : "id INT, ";
    Sql.run(
        connection,
        "CREATE TABLE twin (" + id + columns(kind -> type) + ")",
        "CREATE TABLE encoded (%s%s) WITH (protection = 'encrypted')"
            .formatted(id, columns(kind -> type + " ENCODING ED" + kind)));
    insert(300);
    Sql.run(connection, "VACUUM encoded");
    for (int round = 0; round < ROUNDS; round++) {
      connection.setAutoCommit(random.nextInt(4) != 0);
      write();
      for (int kind = 1; kind <= KINDS; kind++) {
        query("c" + kind);
      }
      if (!connection.getAutoCommit() && random.nextBoolean()) {
        connection.rollback();
      }
      connection.setAutoCommit(true);
      reorganise(round);
    }
    assertSameRows("SELECT * FROM #");
    assertThat(searches).isGreaterThan(ROUNDS);
    connection.close();
  }

  private void reorganise(int round) throws Exception {
    if (round % 12 == 7) {
      server.close();
      connection.close();
      server.start();
      connection = server.connect();
    } else if (round == 10) {
      // This many make the commit merge.
      insert(4200);
      both("DELETE FROM # WHERE id % 8 <> 0");
    } else if (random.nextInt(3) == 0) {
      Sql.run(connection, "VACUUM encoded");
    } else if (round > ROUNDS / 2 && random.nextBoolean()) {
      String kind = List.of("NONE", "ED1", "ED5(2)", "ED6(1000)", "ED8").get(random.nextInt(5));
      Sql.run(connection, "ALTER TABLE encoded ALTER " + column() + " SET ENCODING " + kind);
    }
  }

  private void write() throws SQLException {
    switch (random.nextInt(5)) {
      case 0 -> insert(1 + random.nextInt(30));
      case 1 -> both("DELETE FROM # WHERE id % 3 = 0 AND " + condition(column()));
      case 2 ->
          both(
              "UPDATE # SET %s = %s WHERE id = %d"
                  .formatted(column(), cell(), random.nextInt(nextId)));
      case 3 -> both("UPDATE # SET id = -id - 1 WHERE " + column() + " = " + value());
      default ->
          both("UPDATE # SET %s = %s WHERE %s".formatted(column(), column(), condition(column())));
    }
  }

  private void query(String c) throws SQLException {
    String filter = " FROM # WHERE " + condition(c);
    String search = "SELECT id, " + c + ", " + column() + filter;
    assertSameRows(search);
    if (random.nextInt(3) == 0) {
      String plan =
          Sql.rows(connection, "EXPLAIN ANALYZE " + search.replace("#", "encoded")).toString();
      searches += plan.contains("dictionary search") ? 1 : 0;
    }
    switch (random.nextInt(16)) {
      case 0 -> assertSameRows("SELECT " + column() + ", count(*)" + filter + " GROUP BY 1");
      case 1 -> assertSameRows("SELECT id, " + c + " FROM # ORDER BY 2 DESC, 1 LIMIT 9");
      case 2 ->
          assertSameRows("SELECT count(DISTINCT %s), min(%s), count(%s) FROM #".formatted(c, c, c));
      case 3 ->
          assertSameRows(
              "SELECT a.id, b.id FROM # a JOIN # b ON a.%s = b.%s WHERE a.id < 9"
                  .formatted(c, column()));
      case 4 -> assertSameRows("SELECT id, rank() OVER (ORDER BY " + c + ")" + filter);
      case 5 -> assertSameRows("SELECT * FROM # WHERE id BETWEEN 20 AND 40");
      case 6 -> assertSameRows("SELECT id FROM # WHERE " + c + " IS NULL");
      default -> {}
    }
  }

  private String condition(String c) {
    return switch (random.nextInt(type.startsWith("VARCHAR") ? 7 : 6)) {
      case 0 -> c + " = " + value();
      case 1 -> "%s IN (%s, %s, %s)".formatted(c, value(), cell(), value());
      case 2 -> "%s BETWEEN %s AND %s".formatted(c, value(), value());
      case 3 -> "%s > %s AND %s < %s AND id %% 2 = 0".formatted(c, value(), c, value());
      case 4 -> c + " <= " + value();
      case 5 -> value() + " < " + c;
      default ->
          c + " LIKE " + value().replaceFirst("([^']{2})?'$", random.nextBoolean() ? "%'" : "_%'");
    };
  }

  private void insert(int count) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (rows.size() < count) {
      rows.add(
          IntStream.range(0, KINDS)
              .mapToObj(i -> cell())
              .collect(joining(", ", "(" + nextId++ + ", ", ")")));
    }
    both("INSERT INTO # VALUES " + String.join(", ", rows));
  }

  private String cell() {
    return random.nextInt(10) == 0 ? "NULL" : value();
  }

  /** Small numbers are the most frequent. Later texts may be wider than the base's. */
  private String value() {
    int number = random.nextInt(1 + random.nextInt(60));
    if (type.equals("DATE")) {
      return "DATE '" + LocalDate.EPOCH.plusDays(number - 20) + "'";
    } else if (type.startsWith("DECIMAL")) {
      return (number - 20) + (number % 7 == 0 ? "0000000000.5" : ".25");
    }
    String text = Integer.toString(number, 3).replace('2', 'é');
    return "'" + text + (nextId > 320 && number % 9 == 0 ? "x".repeat(40) : "") + "'";
  }

  private String column() {
    return "c" + (1 + random.nextInt(KINDS));
  }

  private static String columns(IntFunction<String> definition) {
    return IntStream.rangeClosed(1, KINDS)
        .mapToObj(kind -> "c" + kind + " " + definition.apply(kind))
        .collect(joining(", "));
  }

  private void both(String write) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      assertThat(statement.executeUpdate(write.replace("#", "encoded")))
          .as(write)
          .isEqualTo(statement.executeUpdate(write.replace("#", "twin")));
    }
  }

  private void assertSameRows(String query) throws SQLException {
    assertThat(Sql.rows(connection, query.replace("#", "encoded")).stream().sorted().toList())
        .as(query)
        .isEqualTo(Sql.rows(connection, query.replace("#", "twin")).stream().sorted().toList());
  }
}
