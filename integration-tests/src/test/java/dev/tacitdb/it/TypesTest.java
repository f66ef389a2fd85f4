package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TypesTest extends ConnectedTest {
  static Stream<Object[]> samples() {
    return Stream.of(
        new Object[] {"BOOLEAN", List.of(false, true)},
        new Object[] {"SMALLINT", List.of(-32768, 0, 32767)},
        new Object[] {"INTEGER", List.of(Integer.MIN_VALUE, -1, Integer.MAX_VALUE)},
        new Object[] {"BIGINT", List.of(Long.MIN_VALUE, 1L << 31, Long.MAX_VALUE)},
        new Object[] {"DECIMAL(9,2)", decimals("-9999999.99", "0.00", "0.10")},
        new Object[] {"DECIMAL(18,0)", decimals("-1", "9".repeat(18))},
        new Object[] {"DECIMAL(28,10)", decimals("-0.0000000001", "123456789012345678.1234567890")},
        new Object[] {"DECIMAL(38,0)", decimals("-" + "9".repeat(38), "9".repeat(38))},
        new Object[] {
          "REAL", List.of(-Float.MAX_VALUE, 0f, 0.1f, Float.POSITIVE_INFINITY, Float.NaN)
        },
        new Object[] {
          "DOUBLE PRECISION",
          List.of(Double.NEGATIVE_INFINITY, -Double.MIN_VALUE, Math.PI, Double.NaN)
        },
        new Object[] {"CHAR(3)", List.of("   ", "ab ", "é😀 ")},
        new Object[] {"VARCHAR(3)", List.of("", "a ", "😀😀😀")},
        new Object[] {"TEXT", List.of("", "O'Brien \\ ?", "x".repeat(65536), "山田")},
        new Object[] {
          "DATE", Stream.of("0001-01-01", "1969-12-31", "9999-12-31").map(Date::valueOf).toList()
        },
        new Object[] {
          "TIMESTAMP",
          Stream.of("0001-01-01 00:00:00", "1969-12-31 23:59:59.999999", "9999-12-31 23:59:59.5")
              .map(Timestamp::valueOf)
              .toList()
        });
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("samples")
  void valuesComeBackUnchangedAndInOrderWithNullLast(String type, List<Object> ascending)
      throws SQLException {
    var expected = new ArrayList<>(ascending);
    expected.add(null);
    run("CREATE TABLE t (id INTEGER PRIMARY KEY, v " + type + ")");
    Sql.batch(
        connection,
        "INSERT INTO t VALUES (?, ?)",
        IntStream.range(0, expected.size()).mapToObj(i -> Arrays.asList(-i, expected.get(i))));

    ResultSet result = connection.createStatement().executeQuery("SELECT v FROM t ORDER BY v");
    var values = new ArrayList<>();
    while (result.next()) {
      values.add(result.getObject(1));
    }
    assertThat(values).isEqualTo(expected);
    assertThat(result.getMetaData().getColumnClassName(1))
        .isEqualTo(expected.get(0).getClass().getName());
  }

  @Test
  void valuesReadAsTextAsTheyDoInPostgres() throws SQLException {
    assertThat(
            rows(
                "SELECT TRUE, 2.50, CAST(3 AS REAL), DATE '2024-02-29', TIMESTAMP '2024-02-29 08:00:00.5'"))
        .containsExactly("t|2.50|3|2024-02-29|2024-02-29 08:00:00.5");
  }

  @Test
  void gettersConvertAndReportNull() throws SQLException {
    ResultSet row =
        Sql.firstRow(
            connection,
            "SELECT 300.7 AS n, '12' AS s, CAST(NULL AS INTEGER) AS z, DATE '2024-03-01' AS d");

    assertThat(List.of(row.getInt("N"), row.getDouble("n"), row.getLong("s"), row.wasNull()))
        .isEqualTo(List.of(300, 300.7, 12L, false));
    assertThat(List.of(row.getInt("z"), row.wasNull())).isEqualTo(List.of(0, true));
    assertThat(row.getObject("d", LocalDateTime.class))
        .isEqualTo(LocalDateTime.parse("2024-03-01T00:00"));
    assertFails("22003", () -> row.getByte("n"));
  }

  @Test
  void textThatCannotBeStoredIsRefused() throws SQLException {
    run("CREATE TABLE t (v TEXT)");
    Map.of("a\0", "22021", "\uD800", "22021", "x".repeat(65537), "54000")
        .forEach(
            (text, state) ->
                assertFails(
                    state,
                    () ->
                        Sql.batch(
                            connection,
                            "INSERT INTO t VALUES (?)",
                            Stream.of(List.of("fine"), List.of(text)))));
    assertThat(rows("SELECT v FROM t")).isEmpty();
  }

  private static List<BigDecimal> decimals(String... values) {
    return Stream.of(values).map(BigDecimal::new).toList();
  }
}
