package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The same random tables under each kind of storage, and encrypted. In a statement, {@code item#}
 * is a copy of the table {@code item}, and {@code :id} is a random argument of the kind {@code id}.
 */
final class StorageCopies {
  static final int ITEMS = 4000;

  /** The first is the reference, whose plans have only scans. */
  private static final List<String> STORAGES = List.of("linear", "indexed", "auto", "encrypted");

  private static final Pattern ARGUMENT = Pattern.compile(":(\\w+)");

  private static final List<String> SCHEMA =
      List.of(
          """
          CREATE TABLE item# (id BIGINT PRIMARY KEY, code VARCHAR(60), grp INT, seq SMALLINT,
            price DECIMAL(9,2), made DATE, seen TIMESTAMP, weight DOUBLE PRECISION, tag CHAR(4),
            stock INT NOT NULL) WITH (@)""",
          "CREATE TABLE line# (item BIGINT, n INT, qty INT, PRIMARY KEY (item, n))" + " WITH (@)",
          "CREATE TABLE word# (spelling TEXT PRIMARY KEY, uses INT) WITH (@)",
          "CREATE TABLE heap# (k INT, v INT) WITH (@)",
          "CREATE UNIQUE INDEX by_code# ON item# (code)",
          "CREATE INDEX by_group# ON item# (grp, seq)",
          "CREATE INDEX by_price# ON item# (price)",
          "CREATE INDEX by_made# ON item# (made)",
          "CREATE INDEX by_seen# ON item# (seen)",
          "CREATE INDEX by_weight# ON item# (weight)",
          "CREATE INDEX by_tag# ON item# (tag)",
          "CREATE INDEX by_k# ON heap# (k)");

  private final Random random;

  StorageCopies(long seed) {
    random = new Random(seed);
  }

  void load(Connection connection) throws SQLException {
    for (String storage : STORAGES) {
      String option = storage.equals("encrypted") ? "protection" : "storage";
      for (String sql : SCHEMA) {
        Sql.run(connection, on(storage, sql).replace("@", option + " = '" + storage + "'"));
      }
    }
    // Stored keys are even, which leaves room for misses and for inserts.
    var ids = IntStream.range(-ITEMS / 2, ITEMS / 2).mapToObj(i -> 2L * i);
    insert(
        connection,
        "item#",
        Stream.concat(ids, Stream.of(Long.MIN_VALUE, Long.MAX_VALUE)).map(this::item));
    insert(
        connection,
        "line#",
        IntStream.range(0, ITEMS).mapToObj(i -> row(2L * (i / 8) - 500, i % 8, draw("seq"))));
    insert(
        connection,
        "word#",
        Stream.generate(this::word).distinct().limit(2000).map(word -> row(word, draw("grp"))));
    insert(connection, "heap#", IntStream.range(0, 2000).mapToObj(i -> row(draw("grp"), i)));
  }

  /** Runs a statement on every copy, and gives the one outcome: rows, a count or an SQLSTATE. */
  List<String> run(Connection connection, String template) throws SQLException {
    return run(connection, template, arguments(template));
  }

  List<String> run(Connection connection, String template, List<Object> arguments)
      throws SQLException {
    String sql = ARGUMENT.matcher(template).replaceAll("?");
    List<String> expected = outcome(connection, on(STORAGES.get(0), sql), arguments);
    for (String storage : STORAGES.subList(1, STORAGES.size())) {
      assertThat(outcome(connection, on(storage, sql), arguments))
          .as("%s with %s", on(storage, sql), arguments)
          .isEqualTo(expected);
    }
    return expected;
  }

  List<Object> arguments(String template) {
    List<Object> arguments = new ArrayList<>();
    for (Matcher kinds = ARGUMENT.matcher(template); kinds.find(); ) {
      arguments.add(draw(kinds.group(1)));
    }
    return arguments;
  }

  <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  private static List<String> outcome(Connection connection, String sql, List<Object> arguments)
      throws SQLException {
    boolean mayAbort = !connection.getAutoCommit() && !sql.startsWith("SELECT");
    Savepoint before = mayAbort ? connection.setSavepoint() : null;
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < arguments.size(); i++) {
        statement.setObject(i + 1, arguments.get(i));
      }
      List<String> outcome =
          statement.execute()
              ? Sql.rows(statement.getResultSet())
              : List.of("changed " + statement.getUpdateCount());
      if (mayAbort) {
        connection.releaseSavepoint(before);
      }
      return outcome;
    } catch (SQLException e) {
      // Only bad values and broken constraints are outcomes.
      if (!e.getSQLState().matches("2[23]...")) {
        throw new SQLException(sql + " with " + arguments, e.getSQLState(), e);
      } else if (mayAbort) {
        connection.rollback(before);
      }
      return List.of("failed " + e.getSQLState());
    }
  }

  private static String on(String storage, String sql) {
    return sql.replace("#", "_" + storage);
  }

  private static void insert(Connection connection, String table, Stream<List<Object>> source)
      throws SQLException {
    List<List<Object>> rows = source.toList();
    String sql =
        "INSERT INTO %s VALUES (?%s)".formatted(table, ", ?".repeat(rows.get(0).size() - 1));
    for (String storage : STORAGES) {
      Sql.batch(connection, on(storage, sql), rows.stream());
    }
  }

  private List<Object> item(long id) {
    List<Object> row = new ArrayList<>(row(id, orNull(() -> "c" + id)));
    Stream.of("grp", "seq", "price", "made", "seen", "weight", "tag", "count")
        .forEach(kind -> row.add(draw(kind)));
    return row;
  }

  private static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  private Object draw(String kind) {
    return switch (kind) {
      case "id" -> orNull(this::id);
      case "near" -> (long) random.nextInt(-520, 520);
      case "code" -> orNull(() -> "c" + id());
      case "grp" -> orNull(() -> rarely(() -> random.nextInt(-20, 20), extremeIntegers()));
      case "seq" -> orNull(() -> (short) random.nextInt(-6, 30));
      case "wide" -> pick(List.of(1L << 40, -1L << 40, 1L << 32, 65_536L, 3L, -3L, 0L));
      case "huge" ->
          pick(List.of(BigDecimal.TEN.pow(30), BigDecimal.TEN.pow(30).negate(), tenths()));
      case "tenths" -> tenths();
      case "price" -> orNull(() -> BigDecimal.valueOf(random.nextInt(-300, 300), 2));
      case "mills" -> BigDecimal.valueOf(5L * random.nextInt(-600, 600), 3);
      case "made" -> orNull(() -> LocalDate.of(1970, 1, 1).plusDays(random.nextInt(-90, 90)));
      case "seen" -> orNull(() -> LocalDateTime.of(1970, 1, 1, 0, 0).plusHours(hours()));
      case "weight" -> orNull(() -> rarely(() -> random.nextInt(-40, 40) / 4.0, oddDoubles()));
      case "tag" -> orNull(() -> letters("ab ", random.nextInt(5)));
      case "word" -> word();
      case "n" -> random.nextInt(-1, 10);
      case "count" -> pick(List.of(0, 1, 2, 7, 50, 64, 65, 300));
      default -> throw new IllegalArgumentException(kind);
    };
  }

  private Object id() {
    return rarely(
        () -> (long) random.nextInt(-ITEMS - 20, ITEMS + 20),
        List.of(Long.MIN_VALUE, Long.MIN_VALUE + 1, Long.MAX_VALUE - 1, Long.MAX_VALUE, 0L, -1L));
  }

  private long hours() {
    return 12L * random.nextInt(-200, 200);
  }

  private BigDecimal tenths() {
    return BigDecimal.valueOf(5L * random.nextInt(-100, 100), 1);
  }

  /** Some share a prefix that is longer than the first width of text. */
  private String word() {
    return (random.nextInt(4) == 0 ? "x".repeat(31) : "") + letters("ab é😀", random.nextInt(6));
  }

  private String letters(String alphabet, int count) {
    List<Integer> points = alphabet.codePoints().boxed().toList();
    var text = new StringBuilder();
    IntStream.range(0, count).forEach(i -> text.appendCodePoint(pick(points)));
    return text.toString();
  }

  private static List<Object> extremeIntegers() {
    return List.of(Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  private static List<Object> oddDoubles() {
    return List.of(-0.0, 0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  private Object rarely(Supplier<Object> usual, List<Object> rare) {
    return random.nextInt(8) == 0 ? pick(rare) : usual.get();
  }

  private Object orNull(Supplier<Object> value) {
    return random.nextInt(12) == 0 ? null : value.get();
  }
}
