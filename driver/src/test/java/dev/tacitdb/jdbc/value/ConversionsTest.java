package dev.tacitdb.jdbc.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionsTest {
  @Test
  void rescalingRoundsAndIsQuickOnExtremeExponents() throws SQLException {
    assertThat(Conversions.rescale(new BigDecimal("-0.005"), 2)).isEqualTo("-0.01");
    assertThat(Conversions.rescale(new BigDecimal("1e-999999999"), 2)).isEqualTo("0.00");
    assertThatThrownBy(() -> Conversions.rescale(new BigDecimal("1e999999999"), 2))
        .hasFieldOrPropertyWithValue("SQLState", "22003");
  }

  /** The expected text is what PostgreSQL prints. */
  @ParameterizedTest
  @CsvSource({
    "1, 1",
    "0, 0",
    "-70.5, -70.5",
    "0.0001, 0.0001",
    "0.000015, 1.5e-05",
    "1e14, 100000000000000",
    "1e15, 1e+15",
    "1.5e300, 1.5e+300",
    "NaN, NaN",
    "-Infinity, -Infinity"
  })
  void doublesReadAsPostgresWritesThem(double value, String text) throws SQLException {
    assertThat(Conversions.to(String.class, value)).isEqualTo(text);
  }

  @Test
  void fractionsAreCutTowardsZero() throws SQLException {
    assertThat(Conversions.to(Integer.class, new BigDecimal("-2.9"))).isEqualTo(-2);
    assertThat(Conversions.to(Long.class, " 1e-999999999 ")).isZero();
    assertThat(Conversions.to(Short.class, 32767.9)).isEqualTo(Short.MAX_VALUE);
    assertThat(Conversions.to(BigInteger.class, "1.5e30")).isEqualTo("15" + "0".repeat(29));
    assertThat(Conversions.to(BigInteger.class, "1e-999999999")).isZero();
  }

  @Test
  void whatDoesNotFitIsAnError() {
    for (Object value : List.of(1L << 31, Double.NaN, "1e999999999", "twelve", LocalDate.EPOCH)) {
      assertThatThrownBy(() -> Conversions.to(Integer.class, value))
          .hasFieldOrPropertyWithValue("SQLState", "22003");
    }
    assertThatThrownBy(() -> Conversions.to(BigInteger.class, "1e99999999"))
        .hasFieldOrPropertyWithValue("SQLState", "22003");
    assertThatThrownBy(() -> Conversions.to(Boolean.class, 2))
        .hasFieldOrPropertyWithValue("SQLState", "42846");
    assertThatThrownBy(() -> Conversions.to(Date.class, "2023-02-29"))
        .hasFieldOrPropertyWithValue("SQLState", "22008");
  }

  @Test
  void aCalendarNamesTheZoneOfTheWallClock() {
    var tokyo = new GregorianCalendar(TimeZone.getTimeZone("Asia/Tokyo"));
    var instant = Timestamp.from(Instant.parse("2024-06-01T00:00:00.123456Z"));
    var wallClock = LocalDateTime.parse("2024-06-01T09:00:00.123456");

    assertThat(Calendars.fromTimestamp(instant, tokyo).toLocalDateTime()).isEqualTo(wallClock);
    assertThat(Calendars.toTimestamp(wallClock, tokyo)).isEqualTo(instant);
  }

  @Test
  void datesBeforeTheGregorianReformKeepTheirFields() throws SQLException {
    assertThat(Conversions.to(Date.class, LocalDate.of(1, 1, 1))).hasToString("0001-01-01");
    assertThat(Arguments.of(Date.valueOf("1066-10-14"))).isEqualTo(LocalDate.of(1066, 10, 14));
  }
}
