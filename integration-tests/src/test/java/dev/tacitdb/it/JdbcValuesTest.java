package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static dev.tacitdb.it.Sql.firstRow;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Java's classes for times, intervals, UUID and BYTEA, as parameters and as results. */
class JdbcValuesTest extends InMemoryTest {
  private static final Instant NOON = Instant.parse("2024-06-01T12:00:00.123456Z");
  private static final UUID ID = UUID.fromString("a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11");

  private record Case(String type, Object value, String text) {}

  @Test
  void eachClassIsStoredFoundAndReadBack() throws SQLException {
    run("SET TIME ZONE 'Europe/Paris'");
    String inParis = "2024-06-01 14:00:00.123456+02";
    for (Case each :
        List.of(
            new Case("TIMESTAMPTZ", NOON, inParis),
            new Case("TIMESTAMPTZ", OffsetDateTime.parse(NOON.toString()), inParis),
            new Case("TIMESTAMPTZ", ZonedDateTime.parse(NOON.toString()), inParis),
            new Case("TIMESTAMPTZ", Timestamp.from(NOON), inParis),
            new Case("TIMESTAMPTZ", LocalDateTime.parse("2024-06-01T14:00:00.123456"), inParis),
            new Case("TIME", LocalTime.of(1, 2, 3, 4000), "01:02:03.000004"),
            new Case("TIME", LocalTime.MAX, "24:00:00"),
            new Case("TIME", OffsetTime.parse("01:02Z"), "01:02:00"),
            new Case("TIME", Time.valueOf("23:59:58"), "23:59:58"),
            new Case("INTERVAL", Duration.ofHours(-25).plusMillis(1), "-24:59:59.999"),
            new Case("INTERVAL", Period.of(1, 2, 3), "1 year 2 mons 3 days"),
            new Case("UUID", ID, ID.toString()),
            new Case("BYTEA", new byte[] {0, -1, 0}, "\\x00ff00"))) {
      run("DROP TABLE IF EXISTS t", "CREATE TABLE t (v " + each.type() + ")");
      Sql.batch(connection, "INSERT INTO t VALUES (?)", Stream.of(List.of(each.value())));
      PreparedStatement query = connection.prepareStatement("SELECT v FROM t WHERE v = ?");
      query.setObject(1, each.value());
      ResultSet row = query.executeQuery();

      assertThat(row.next()).as(each.toString()).isTrue();
      assertThat(row.getString(1)).isEqualTo(each.text());
      assertThat(row.getObject(1, each.value().getClass())).isEqualTo(each.value());
      query.setObject(1, row.getObject(1));
      assertThat(query.executeQuery().next()).isEqualTo(!(each.value() instanceof LocalTime));
    }
  }

  @Test
  void aCalendarGivesATimestampItsWallClockAndLeavesItsInstant() throws SQLException {
    var tokyo = new GregorianCalendar(TimeZone.getTimeZone("Asia/Tokyo"));
    run("SET TIME ZONE 'UTC'", "CREATE TABLE t (local TIMESTAMP, at TIMESTAMPTZ, tm TIME)");
    PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?)");
    insert.setTimestamp(1, Timestamp.from(NOON), tokyo);
    insert.setTimestamp(2, Timestamp.from(NOON), tokyo);
    insert.setTime(3, new Time(0), tokyo);
    insert.execute();
    ResultSet row = firstRow(connection, "SELECT * FROM t");

    assertThat(rows("SELECT * FROM t"))
        .containsExactly("2024-06-01 21:00:00.123456|2024-06-01 12:00:00.123456+00|09:00:00");
    assertThat(row.getTimestamp(1, tokyo).toInstant()).isEqualTo(NOON);
    assertThat(row.getTimestamp(2, tokyo).toInstant()).isEqualTo(NOON);
    assertThat(row.getTime(3, tokyo).getTime()).isZero();
    assertThat(row.getDate(2, tokyo).getTime())
        .isEqualTo(Instant.parse("2024-05-31T15:00:00Z").toEpochMilli());
  }

  @Test
  void aTargetTypeConvertsAndANullTakesOne() throws SQLException {
    run("SET TIME ZONE 'UTC'");
    PreparedStatement query =
        connection.prepareStatement("SELECT ? + INTERVAL '1 hour', ? = ?::uuid, length(?), ?");
    query.setObject(1, "2024-06-01 12:00+02", JDBCType.TIMESTAMP_WITH_TIMEZONE);
    query.setObject(2, ID.toString(), Types.OTHER);
    query.setObject(3, ID);
    query.setObject(4, "é", Types.VARBINARY);
    query.setNull(5, Types.TIME);
    ResultSet result = query.executeQuery();

    assertThat(result.getMetaData().getColumnTypeName(4)).isEqualTo("time");
    assertThat(Sql.rows(result)).containsExactly("2024-06-01 11:00:00+00|t|2|null");
  }

  @Test
  void textAndScalesAreThoseOfPgjdbc() throws SQLException {
    PreparedStatement query = connection.prepareStatement("SELECT ?, ?, ?, ?, ?, ?, 1 = ANY (?)");
    query.setObject(1, true, Types.VARCHAR);
    query.setObject(2, 1.0, Types.VARCHAR);
    query.setObject(3, JDBCType.DATE, Types.VARCHAR);
    var number = new BigDecimal("123.45");
    query.setObject(4, number, Types.NUMERIC, -1);
    query.setObject(5, number, Types.OTHER, 0);
    query.setObject(6, number, Types.NUMERIC, 1);
    query.setArray(7, connection.createArrayOf("int4", null));

    assertThat(Sql.rows(query.executeQuery()))
        .containsExactly("true|1.0|DATE|123.45|123.45|123.5|null");
  }

  @Test
  void streamsAndLargeObjectsAreBytesAndText() throws SQLException, IOException {
    run("CREATE TABLE t (a BYTEA, b BYTEA, c TEXT, d TEXT)");
    Blob blob = connection.createBlob();
    blob.setBytes(1, new byte[] {1, 2});
    blob.setBinaryStream(2).write(new byte[] {-1, 0});
    Clob clob = connection.createClob();
    clob.setCharacterStream(1).write("naïve");
    PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?)");
    insert.setBinaryStream(1, new ByteArrayInputStream("abc".getBytes(US_ASCII)), 2);
    insert.setBlob(2, blob);
    insert.setCharacterStream(3, new StringReader("text"));
    insert.setClob(4, clob);
    insert.execute();
    ResultSet row = firstRow(connection, "SELECT * FROM t");

    assertThat(row.getBinaryStream("a")).hasContent("ab");
    assertThat(row.getBlob("b").getBytes(1, 9)).containsExactly(1, -1, 0);
    assertThat(row.getAsciiStream("c")).hasContent("text");
    assertThat(row.getClob("d").getSubString(3, 2)).isEqualTo("ïv");
    assertFails("22023", () -> insert.setBinaryStream(1, InputStream.nullInputStream(), 1));
    insert.setBinaryStream(1, new ByteArrayInputStream(new byte[1 << 20]));
    assertFails("54000", insert::execute);
  }

  @Test
  void aClassThatWouldLosePartOfAnIntervalIsRefused() throws SQLException {
    ResultSet row = firstRow(connection, "SELECT INTERVAL '1 month 1 second'");

    assertFails("42846", () -> row.getObject(1, Duration.class));
    assertFails("42846", () -> row.getObject(1, Period.class));
  }

  @Test
  void whatWouldChangeTheMeaningOfStatementsIsRefused() {
    for (String sql :
        List.of(
            "SET standard_conforming_strings = off",
            "SET DateStyle = 'German'",
            "SET client_encoding = 'LATIN1'",
            "SET search_path = other",
            "SET work_mem = '1GB'",
            "SET ROLE postgres",
            "SELECT 1, set_config('a.b', 'c', false)",
            "CREATE TABLE t (i INTERVAL PRIMARY KEY)",
            "CREATE TABLE t (at TIMESTAMPTZ DEFAULT clock_timestamp())",
            "CREATE TABLE t (tm TIME WITH TIME ZONE)")) {
      assertFails("0A000", () -> run(sql));
    }
  }
}
