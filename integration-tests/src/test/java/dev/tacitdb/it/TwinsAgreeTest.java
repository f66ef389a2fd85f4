package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The driver's operators give the engine's values and errors, on seeded rows. A join with a series
 * of one row puts all that is above it in the driver.
 */
class TwinsAgreeTest {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int ROWS = Integer.getInteger("rows", 24);
  private static final String IN_ENGINE = "v";
  private static final String IN_DRIVER = "v, generate_series(1, 1)";
  private static final List<String> PIECES =
      List.of("a", "B", "ab", " ", "%", "_", "\\", "é", "😀", "\uFFFD", "1", "-", "7.5", "t");

  private static Connection connection;

  @BeforeAll
  static void load() throws SQLException {
    connection = DriverManager.getConnection("jdbc:tacit:mem:twins");
    Sql.run(
        connection,
        """
        CREATE TABLE v (id INT PRIMARY KEY, p BOOLEAN, q BOOLEAN, s SMALLINT, i INT, j INT, b BIGINT,
          m DECIMAL(9,2), n DECIMAL(30,6), r REAL, x FLOAT8, y FLOAT8, t TEXT, u VARCHAR(12),
          c CHAR(12), d DATE, ts TIMESTAMP)
        """);
    var random = new Random(SEED);
    Sql.batch(
        connection,
        "INSERT INTO v VALUES (?" + ", ?".repeat(16) + ")",
        IntStream.range(0, ROWS).mapToObj(id -> row(id, random)));
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  @Test
  void theSecondFormRunsInTheDriver() throws SQLException {
    assertThat(Sql.rows(connection, "EXPLAIN SELECT upper(t) FROM " + IN_DRIVER))
        .filteredOn(line -> line.contains("Project: ") && line.contains("upper"))
        .isNotEmpty()
        .allMatch(line -> line.contains("[driver: "));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "p AND q, p OR q, NOT p, p IS NULL, i IS DISTINCT FROM j, coalesce(t, u, 'x'), nullif(s, j)",
        "i < b, m <= n, s = j, x > y, r >= x, x = y, t < u, c = u, d < ts, p <> q, greatest(m, i)",
        "j <> 0 AND 100 / j > 1, CASE WHEN j = 0 THEN m WHEN p THEN 7 / j END",
        "i + j, i - s",
        "i * j",
        "i / j, i % j",
        "b + i, -b, abs(b)",
        "b * s",
        "m + n, m - i, m * n, -m, abs(n), round(n, 2), trunc(m, 1), floor(m), ceil(n), sign(m)",
        "n / m, n % m",
        "x + y, x - r, -x, abs(r)",
        "x * y",
        "x / y",
        "r * r",
        "i::smallint",
        "m::int, m::float8, n::real, b::float8, i::boolean, p::int, r::float8, ts::date, d::timestamp",
        "n::decimal(12,1)",
        "x::bigint",
        "CASE WHEN abs(x) < 'Infinity' THEN x::decimal(20,4) END",
        "x::real",
        "i::text, n::text, p::text, d::text, ts::text, t::varchar(2), t::char(3), c::text",
        "t::int",
        "t::decimal(6,1)",
        "t::boolean",
        "d::text::date, ts::text::timestamp",
        "t LIKE u, c LIKE '%a%', t ILIKE '_b%'",
        "t || u || c, length(t), length(c), upper(t), lower(u), left(t, j % 5), right(t, j % 5)",
        "substr(t, j % 4), substr(t, j % 4, s % 4)",
        "initcap(t), reverse(t), octet_length(c), ascii(t), ltrim(t, u), rtrim(t), strpos(t, 'a'), translate(t, u, 'xy'), concat_ws(t, u, c, i), replace(t, 'a', 'zz'), lpad(t, 5, '.')",
        "chr(i), split_part(t, 'a', j)",
        "gcd(s, j), i & j, b | i, i # s, i << s % 9, b >> 3, round(n, j % 4), trunc(m, j % 3)",
        "sqrt(m), ln(abs(n) + 1), exp(m / 50), power(m, 2)",
        "date_trunc('week', ts), extract(week FROM d), extract(isoyear FROM d), extract(epoch FROM ts), ts::time",
        "ts - d, age(ts, d), justify_interval(ts - d), (ts - d) / 7, (ts - d) * 1.5, (d - ts)::text",
        "make_date(2000 + s, j, 30), make_interval(days => j, hours => s)",
        "ts AT TIME ZONE 'Europe/Paris', ts::timestamptz::date, ts::timestamptz + INTERVAL '1 day'",
        "d + j",
        "d - DATE '2000-01-01', ts + INTERVAL '13 months 2 days', d - INTERVAL '1 month'",
        "extract(year FROM d), extract(quarter FROM d), extract(month FROM ts), extract(day FROM d),"
            + " extract(dow FROM d), extract(doy FROM ts), extract(hour FROM ts),"
            + " extract(minute FROM ts), extract(second FROM ts)"
      })
  void onEachRow(String expressions) {
    assertThat(outcomes(expressions, IN_DRIVER)).isEqualTo(outcomes(expressions, IN_ENGINE));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT p, count(*), count(DISTINCT j), sum(n), avg(m), min(t), max(x), bit_or(i) FROM %s GROUP BY p ORDER BY p",
        "SELECT id FROM %s ORDER BY t DESC, x NULLS FIRST, id",
        "SELECT DISTINCT x FROM %s ORDER BY x",
        "SELECT id, sum(m) OVER (PARTITION BY p ORDER BY j RANGE BETWEEN 2 PRECEDING AND 1 FOLLOWING),"
            + " max(t) OVER (ORDER BY s GROUPS 1 PRECEDING EXCLUDE TIES) FROM %s ORDER BY id"
      })
  void overAllRows(String query) throws SQLException {
    assertThat(Sql.rows(connection, query.formatted(IN_DRIVER)))
        .isEqualTo(Sql.rows(connection, query.formatted(IN_ENGINE)));
  }

  @ParameterizedTest
  @MethodSource("declaredCalls")
  void inEachDeclaredFunction(String call) {
    onEachRow(call);
  }

  static Stream<String> declaredCalls() {
    return DeclaredCalls.with(
        (kind, position) ->
            switch (kind) {
              case TEXT -> position == 0 ? "t" : "u";
              case INTEGER -> position == 0 ? "abs(i % 1000) + 1" : "j";
              case DOUBLE -> position == 0 ? "m / 90" : "s";
              default -> throw new AssertionError("Give this test an argument of type " + kind);
            });
  }

  /** A row at a time only where one fails, since that hides the others. */
  private static List<String> outcomes(String expressions, String source) {
    String query = "SELECT id, %s FROM %s".formatted(expressions, source);
    try {
      return Sql.rows(connection, query + " ORDER BY id");
    } catch (SQLException e) {
      assertThat(e.getSQLState()).as(e.getMessage()).startsWith("22");
      return IntStream.range(0, ROWS).mapToObj(id -> outcome(query + " WHERE id = " + id)).toList();
    }
  }

  private static String outcome(String query) {
    try {
      return Sql.rows(connection, query).get(0);
    } catch (SQLException e) {
      return "ERROR " + e.getSQLState();
    }
  }

  private static List<Object> row(int id, Random random) {
    Supplier<Object> floating =
        () ->
            either(
                random,
                random.nextGaussian() * 1e3,
                0.0,
                2.5,
                1e300,
                1e-300,
                Double.NaN,
                Double.NEGATIVE_INFINITY);
    Supplier<Object> text =
        () ->
            random
                .ints(random.nextInt(4), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    LocalDate day = LocalDate.ofEpochDay(random.nextInt(60_000) - 30_000L);
    List<Object> row =
        new ArrayList<>(
            List.of(
                id,
                random.nextBoolean(),
                random.nextBoolean(),
                either(random, (short) (random.nextInt(9) - 4), Short.MIN_VALUE),
                either(random, random.nextInt(2001) - 1000, Integer.MIN_VALUE, Integer.MAX_VALUE),
                either(random, random.nextInt(9) - 4, random.nextInt()),
                either(random, random.nextLong() >> random.nextInt(64), Long.MIN_VALUE),
                either(
                    random,
                    BigDecimal.valueOf(random.nextInt(20_001) - 10_000, 2),
                    BigDecimal.ZERO),
                new BigDecimal(new BigInteger(random.nextInt(70), random), 6)
                    .multiply(BigDecimal.valueOf(random.nextInt(3) - 1)),
                either(random, (float) random.nextGaussian(), 1e30f, Float.NaN),
                floating.get(),
                floating.get(),
                text.get(),
                text.get(),
                text.get(),
                either(random, day, LocalDate.of(2024, 3, 31), LocalDate.of(9999, 12, 30)),
                LocalDateTime.of(1900, 1, 31, 0, 0)
                    .plus(random.nextLong(1L << 52), ChronoUnit.MICROS)));
    IntStream.range(1, row.size())
        .filter(i -> random.nextInt(10) == 0)
        .forEach(i -> row.set(i, null));
    return row;
  }

  /** Mostly the usual value. */
  private static Object either(Random random, Object usual, Object... extremes) {
    return random.nextInt(3) > 0 ? usual : extremes[random.nextInt(extremes.length)];
  }
}
