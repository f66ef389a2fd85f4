package dev.tacitdb.protocol.plane;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SqlType;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanesTest {
  @Test
  void planesFollowEachOtherWithNullsFirstAndHighWordsBeforeLow() throws SQLException {
    assertThat(words(SqlType.BIGINT, true, 0x1_0000_0002L, null, -2L))
        .containsExactly(0, -1, 0, 1, 0, -1, 2, 0, -2);
  }

  @Test
  void floatsAreSignedMagnitudesWithOneZeroAndOneNan() throws SQLException {
    assertThat(words(SqlType.REAL, false, 1f, -1f, -0f, Float.intBitsToFloat(0xFFC00001)))
        .containsExactly(0x3F800000, -0x3F800000, 0, 0x7FC00000);
  }

  @Test
  void wideDecimalsAreTwosComplement() throws SQLException {
    // The unscaled value is -(2^64).
    assertThat(words(SqlType.decimal(38, 2), false, new BigDecimal("-184467440737095516.16")))
        .containsExactly(-1, -1, 0, 0);
  }

  @Test
  void datesAndTimestampsCountFrom1970() throws SQLException {
    assertThat(words(SqlType.DATE, false, LocalDate.of(1969, 12, 31))).containsExactly(-1);
    assertThat(words(SqlType.TIMESTAMP, false, LocalDateTime.parse("1969-12-31T23:59:59.999999")))
        .containsExactly(-1, -1);
  }

  @Test
  void textFillsWordsFromTheTopBits() throws SQLException {
    assertThat(words(SqlType.varchar(4), false, "abcé"))
        .containsExactly(0x616263C3, 0xA9000000, 0, 0);
  }

  @ParameterizedTest
  @CsvSource({"0, 32", "32, 32", "33, 64", "64, 64", "1000, 1024", "65536, 65536"})
  void textShowsOnlyTheLengthClassOfItsLongestValue(int length, int classBytes)
      throws SQLException {
    assertThat(encode(SqlType.TEXT, false, "", "x".repeat(length)).layout().rowBytes())
        .isEqualTo(classBytes);
  }

  @Test
  void textThatCannotBeStoredIsRefused() {
    Map.of("a\0b", "22021", "a\uD83D", "22021", "\uDE00a", "22021", "é".repeat(32769), "54000")
        .forEach(
            (text, state) ->
                assertThatThrownBy(() -> encode(SqlType.TEXT, false, text))
                    .hasFieldOrPropertyWithValue("SQLState", state));
  }

  @Test
  void partsOfABatchKeepItsOrderAndOneWidth() throws SQLException, IOException {
    List<EncodedRows> parts =
        encode(SqlType.TEXT, false, "a", "b", "c", "d", "e".repeat(40)).split(130);

    assertThat(parts).extracting(part -> part.layout().bytes()).containsExactly(128L, 128L, 64L);
    assertThat(decode(parts.get(1), -1, -1)).containsExactly("c", "d");
  }

  @Test
  void deadSlotsGiveNoRows() throws SQLException, IOException {
    assertThat(decode(encode(SqlType.INTEGER, true, 1, 2, null, 4), 0, 1, -1, 0))
        .containsExactly(2, null);
  }

  @Test
  void extremeValuesSurviveBothWays() throws SQLException, IOException {
    Map<SqlType, List<Object>> samples =
        Map.of(
            SqlType.BOOLEAN,
            List.of(true, false),
            SqlType.SMALLINT,
            List.of(Short.MIN_VALUE, Short.MAX_VALUE),
            SqlType.BIGINT,
            List.of(Long.MIN_VALUE, 0xFFFF_FFFFL),
            SqlType.decimal(18, 3),
            List.of(new BigDecimal("-999999999999999.999"), new BigDecimal("0.000")),
            SqlType.decimal(28, 0),
            List.of(new BigDecimal("9".repeat(28)), new BigDecimal("-1")),
            SqlType.REAL,
            List.of(-Float.MIN_VALUE, Float.NaN),
            SqlType.DOUBLE,
            List.of(Double.NEGATIVE_INFINITY, Double.MAX_VALUE),
            SqlType.TEXT,
            List.of("", "😀".repeat(8)),
            SqlType.TIMESTAMP,
            List.of(
                LocalDateTime.parse("0001-01-01T00:00"),
                LocalDateTime.parse("9999-12-31T23:59:59.999999")));
    for (Map.Entry<SqlType, List<Object>> sample : samples.entrySet()) {
      assertThat(decode(encode(sample.getKey(), true, sample.getValue().toArray()), 1, 1))
          .isEqualTo(sample.getValue());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "INTEGER, 0, 0, 4",
    "UUID, 0, 3, 16",
    "TEXT, 0, -1, 0",
    "DECIMAL, -2147483648, 1, 8",
    "INTEGER, 0, 1, 12"
  })
  void aLayoutThatFitsNeitherItsTypeNorItsBodyIsRefused(
      SqlType.Kind kind, int scale, int words, int bytes) {
    var layout =
        new Layout(1, List.of(new Layout.Column(new SqlType(kind, 0, scale), false, words)));
    assertThatThrownBy(() -> new RowBatch(layout, ByteBuffer.allocate(bytes)))
        .isInstanceOf(ProtocolException.class);
  }

  @ParameterizedTest
  @CsvSource({"TIME", "BYTEA"})
  void wordsThatAreNoValueOfTheirTypeAreRefused(SqlType.Kind kind) throws IOException {
    var layout = new Layout(1, List.of(new Layout.Column(new SqlType(kind, 0, 0), false, 2)));
    var batch =
        new RowBatch(
            layout, ByteBuffer.allocate(12).putInt(1).putLong(0x7777_7777_7777_7777L).flip());
    assertThatThrownBy(() -> batch.row(0)).hasMessage("The engine sent a value that is no " + kind);
  }

  private static EncodedRows encode(SqlType type, boolean nullable, Object... values)
      throws SQLException {
    return EncodedRows.of(
        new Rows(values.length, List.of(new Rows.Column(type, nullable, Arrays.asList(values)))));
  }

  private static int[] words(SqlType type, boolean nullable, Object... values) throws SQLException {
    IntBuffer planes =
        encode(type, nullable, values).planes().order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    return IntStream.range(0, planes.limit()).map(planes::get).toArray();
  }

  private static List<Object> decode(EncodedRows rows, int... live) throws IOException {
    ByteBuffer planes = rows.planes();
    ByteBuffer body =
        ByteBuffer.allocate(4 * live.length + planes.remaining()).order(ByteOrder.LITTLE_ENDIAN);
    Arrays.stream(live).forEach(body::putInt);
    var batch = new RowBatch(rows.layout(), body.put(planes).flip());
    List<Object> values = new ArrayList<>();
    for (int slot = 0; slot < batch.slots(); slot++) {
      if (batch.isLive(slot)) {
        values.add(batch.row(slot).get(0));
      }
    }
    return values;
  }
}
