package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.protocol.Interval;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The driver computes times as the engine does, on random values. */
class TimeTwinsTest extends InMemoryTest {
  private static final long DAY = 86_400_000_000L;
  private static final List<String> ITEMS =
      List.of(
          "ts + i, at - i, tm + i, ts - at, ts::date + tm, tm - ts::time, age(ts, at)",
          "i * n, i / n, -i, i - tm, justify_days(i), justify_hours(i), justify_interval(i)",
          "i::text, at::text, tm::text, u::text::uuid, at::date, ts::timestamptz(2), i::time(1)",
          "i::interval(3), i::interval hour, i < tm::interval * 900, u < '80000000000000000000000000000000'",
          "date_trunc('hour', at), date_trunc('week', at), date_trunc('quarter', ts),"
              + " date_trunc('century', ts), date_trunc('year', i), date_trunc('second', ts)",
          "extract(epoch FROM i), extract(epoch FROM at), extract(week FROM ts),"
              + " extract(isoyear FROM at), extract(timezone FROM at), extract(second FROM tm),"
              + " extract(hour FROM i), extract(dow FROM ts), to_timestamp(n)");

  @Test
  void anExpressionHasOneValueWhereverItRuns() throws SQLException {
    run(
        "SET TIME ZONE 'Australia/Lord_Howe'",
        "CREATE TABLE t (u UUID PRIMARY KEY, ts TIMESTAMP, at TIMESTAMPTZ, tm TIME, i INTERVAL,"
            + " n NUMERIC(8,4))");
    var random = new Random(1);
    Sql.batch(
        connection,
        "INSERT INTO t VALUES (?, ?, ?, ?, ?, ?)",
        Stream.generate(() -> row(random)).limit(300));
    for (String items : ITEMS) {
      // The engine has no to_char, so all that reads this subquery runs in the driver.
      String inDriver =
          "SELECT %s FROM (SELECT * FROM t WHERE to_char(ts, 'Q') <> '' ORDER BY u LIMIT 999) t"
              + " ORDER BY u";

      assertThat(rows(inDriver.formatted(items)))
          .as(items)
          .hasSize(300)
          .containsExactlyElementsOf(rows("SELECT " + items + " FROM t ORDER BY u"));
    }
  }

  private static List<Object> row(Random random) {
    return List.of(
        new UUID(random.nextLong(), random.nextLong()),
        LocalDateTime.ofInstant(instant(random), ZoneOffset.UTC),
        instant(random),
        LocalTime.MIDNIGHT.plus(random.nextLong(DAY), ChronoUnit.MICROS),
        new Interval(
            random.nextInt(-30, 30) * random.nextInt(2),
            random.nextInt(-70, 70) * random.nextInt(2),
            random.nextLong(-3 * DAY, 3 * DAY) * random.nextInt(2)),
        BigDecimal.valueOf(2L * random.nextInt(-50_000, 50_000) + 1, 4));
  }

  private static Instant instant(Random random) {
    return Instant.EPOCH.plus(random.nextLong(-40_000 * DAY, 40_000 * DAY), ChronoUnit.MICROS);
  }
}
