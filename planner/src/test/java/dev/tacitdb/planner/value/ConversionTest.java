package dev.tacitdb.planner.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ConversionTest {
  static Stream<Arguments> conversions() {
    return Stream.of(
        arguments(SqlType.BOOLEAN, " Of ", false),
        arguments(SqlType.SMALLINT, "-32768", (short) -32768),
        arguments(SqlType.INTEGER, new BigDecimal("-2.5"), -3),
        arguments(SqlType.INTEGER, -2.5, -2),
        arguments(SqlType.decimal(5, 2), "1.005", new BigDecimal("1.01")),
        arguments(SqlType.decimal(20, 18), 0.1, new BigDecimal("0.100000000000000000")),
        arguments(SqlType.REAL, "-inf", Float.NEGATIVE_INFINITY),
        arguments(SqlType.varchar(2), "😀é   ", "😀é"),
        arguments(SqlType.character(4), "a  ", "a"),
        arguments(SqlType.TEXT, 1e15, "1e+15"),
        arguments(SqlType.TEXT, 0.0001, "0.0001"),
        arguments(SqlType.TEXT, LocalDateTime.of(2024, 1, 2, 3, 4), "2024-01-02 03:04:00"),
        arguments(SqlType.DATE, "20240229", LocalDate.of(2024, 2, 29)),
        arguments(SqlType.DATE, "2024-2-9 23:00:00+05", LocalDate.of(2024, 2, 9)),
        arguments(SqlType.TIMESTAMP, "2024-12-31T24:00", LocalDateTime.of(2025, 1, 1, 0, 0)),
        arguments(
            SqlType.TIMESTAMP,
            LocalDateTime.of(2024, 1, 1, 0, 0, 0, 999_999_600),
            LocalDateTime.of(2024, 1, 1, 0, 0, 1)));
  }

  @ParameterizedTest
  @MethodSource("conversions")
  void aValueIsStoredAsPostgresqlStoresIt(SqlType type, Object value, Object expected) {
    assertThat(Conversion.to(type, value)).isEqualTo(expected);
  }

  static Stream<Arguments> failures() {
    return Stream.of(
        arguments(SqlType.BOOLEAN, "o", "22P02"),
        arguments(SqlType.BOOLEAN, 1, "42804"),
        arguments(SqlType.SMALLINT, 32768, "22003"),
        arguments(SqlType.INTEGER, "1.0", "22P02"),
        arguments(SqlType.BIGINT, Double.NaN, "22003"),
        arguments(SqlType.BIGINT, new BigDecimal("1e999999999"), "22003"),
        arguments(SqlType.decimal(3, 2), "9.995", "22003"),
        arguments(SqlType.REAL, 1e-60, "22003"),
        arguments(SqlType.varchar(2), "abc", "22001"),
        arguments(SqlType.TEXT, "a\0", "22021"),
        arguments(SqlType.TEXT, "é".repeat(32_769), "54000"),
        arguments(SqlType.DATE, "2023-02-29", "22008"),
        arguments(SqlType.DATE, "soon", "22007"),
        arguments(SqlType.DATE, "today", "0A000"),
        arguments(SqlType.DATE, "infinity", "0A000"),
        arguments(SqlType.TIMESTAMP, "2024-01-01 24:00:01", "22008"),
        arguments(SqlType.TIMESTAMP, LocalDateTime.MAX, "22008"));
  }

  @ParameterizedTest(name = "{0} {2}")
  @MethodSource("failures")
  void aValueThatDoesNotFitIsRefused(SqlType type, Object value, String state) {
    assertThatThrownBy(() -> Conversion.to(type, value))
        .isInstanceOfSatisfying(
            Refusal.class,
            refusal -> assertThat(refusal.toSqlException().getSQLState()).isEqualTo(state));
  }
}
