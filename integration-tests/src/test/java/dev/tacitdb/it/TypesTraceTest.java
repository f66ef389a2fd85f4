package dev.tacitdb.it;

import static dev.tacitdb.it.TracedWorld.sql;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@link TraceTest} for times, intervals, UUID and BYTEA. One world's zone never changes. */
class TypesTraceTest {
  private static final List<String> ITEMS =
      List.of(
          "at + i, ts - i, tm + i, at - ts, age(at, ts), i * 1.5, i / 7, justify_interval(i)",
          "at::text, at::date, ts::timestamptz(0), ts AT TIME ZONE $zone, i::text, tm::text::time",
          "date_trunc('week', at), date_trunc('day', i), extract(epoch FROM i),"
              + " extract(week FROM at), extract(isoyear FROM ts), justify_days(justify_hours(i))",
          "make_date(2000, 1, id), make_interval(id), ts + INTERVAL $span, at < now()",
          "u::text::uuid, gen_random_uuid(), b || b, length(b), encode(b, 'hex'), b::text",
          "to_char(at, 'Day'), encode(b, 'base64'), i::text::interval");

  @Test
  void theHostSeesNeitherTheValuesNorTheZone(@TempDir Path firstHome, @TempDir Path secondHome)
      throws Exception {
    try (var first =
            new TracedWorld(
                world("'UTC'", "'2024-01-01'", "'1 second'", "'\\x'", "'00:00'"),
                firstHome,
                "64m");
        var second =
            new TracedWorld(
                world(
                    "'Asia/Hebron'",
                    "'1957-05-10 01:30'",
                    "'-7 years 3 days'",
                    "'\\x" + "ff".repeat(32) + "'",
                    "NULL"),
                secondHome,
                "64m")) {
      for (String properties : List.of("mode=oblivious", "mode=padded")) {
        for (TracedWorld world : List.of(first, second)) {
          world.reconnect(properties);
          world.watch(sql("SET TIME ZONE $zone"));
        }
        answers(
            first,
            second,
            "CREATE TABLE t (u UUID PRIMARY KEY DEFAULT gen_random_uuid(), id INT, at TIMESTAMPTZ,"
                + " ts TIMESTAMP, tm TIME, i INTERVAL, b BYTEA, made TIMESTAMP DEFAULT now())");
        answers(
            first,
            second,
            "INSERT INTO t (id, at, ts, tm, i, b) VALUES (1, $when, $when, $time, $span, $bytes)");
        for (String items : ITEMS) {
          assertThat(answers(first, second, "SELECT " + items + " FROM t")).doesNotHaveDuplicates();
        }
        answers(first, second, "DROP TABLE t");
      }
    }
  }

  private static List<String> answers(TracedWorld first, TracedWorld second, String statement)
      throws IOException, SQLException {
    List<String> answers =
        first.assertLooksLike(second, sql(statement)).stream()
            .map(TracedWorld.Views::application)
            .toList();
    assertThat(answers).as(statement).noneMatch(answer -> answer.startsWith("ERROR"));
    return answers;
  }

  private static World world(String zone, String when, String span, String bytes, String time) {
    String escaped = bytes.replace("\\", "\\\\");
    return new World(
        0,
        0,
        0,
        0,
        Map.of("zone", zone, "when", when, "span", span, "bytes", escaped, "time", time));
  }
}
