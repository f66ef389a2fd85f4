package dev.tacitdb.fuzz;

import static dev.tacitdb.planner.error.Failures.reporting;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.planner.value.TextOutput;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plane.EncodedRows;
import dev.tacitdb.protocol.plane.RowBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.SQLException;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;

/** A letter for a type, then a value's text. The value must survive both as text and as planes. */
final class ValueTarget implements Target {
  private static final ZonedDateTime CLOCK =
      ZonedDateTime.parse("2024-03-01T12:00:00+01:00[Europe/Berlin]");
  private static final Map<Character, SqlType> TYPES =
      Map.ofEntries(
          Map.entry('b', SqlType.BOOLEAN),
          Map.entry('s', SqlType.SMALLINT),
          Map.entry('l', SqlType.BIGINT),
          Map.entry('n', SqlType.decimal(38, 10)),
          Map.entry('m', SqlType.decimal(9, 2)),
          Map.entry('r', SqlType.REAL),
          Map.entry('f', SqlType.DOUBLE),
          Map.entry('c', SqlType.character(5)),
          Map.entry('d', SqlType.DATE),
          Map.entry('t', SqlType.TIME),
          Map.entry('p', SqlType.TIMESTAMP),
          Map.entry('z', SqlType.TIMESTAMPTZ),
          Map.entry('i', SqlType.INTERVAL),
          Map.entry('u', SqlType.UUID),
          Map.entry('x', SqlType.BYTEA));

  @Override
  public List<byte[]> seeds() throws IOException {
    return Seeds.bytes(Seeds.lines("values.txt"));
  }

  @Override
  public void read(byte[] input) throws IOException, SQLException {
    var draws = new Draws(input);
    SqlType type = TYPES.getOrDefault((char) draws.below(256), SqlType.TEXT);
    String text = new String(draws.rest(), UTF_8);
    Object value = reporting(() -> Conversion.to(type, text, CLOCK));
    String written = TextOutput.of(value, CLOCK.getZone());
    assertThat(Conversion.to(type, written, CLOCK)).as(text).isEqualTo(value);
    // Planes have one zero, so that equal values have equal words.
    boolean isZero = value instanceof Number number && number.doubleValue() == 0;
    assertThat(throughPlanes(type, value)).as(text).matches(read -> isZero || read.equals(value));
  }

  private static Object throughPlanes(SqlType type, Object value) throws IOException, SQLException {
    var rows = EncodedRows.of(new Rows(1, List.of(new Rows.Column(type, false, List.of(value)))));
    ByteBuffer planes = rows.planes();
    ByteBuffer body =
        ByteBuffer.allocate(Integer.BYTES + planes.remaining()).order(ByteOrder.LITTLE_ENDIAN);
    return new RowBatch(rows.layout(), body.putInt(1).put(planes).flip()).row(0).get(0);
  }
}
