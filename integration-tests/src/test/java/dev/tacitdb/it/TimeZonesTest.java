package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.protocol.plane.PlaneClock;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The engine's time zones against java.time's. */
class TimeZonesTest extends InMemoryTest {
  /** Changes of half an hour, of a day, at midnight, in the south, by the moon, and none. */
  private static final List<String> ZONES =
      List.of(
          "America/New_York",
          "Europe/Dublin",
          "Australia/Lord_Howe",
          "Pacific/Apia",
          "America/Santiago",
          "America/Nuuk",
          "Africa/Casablanca",
          "Asia/Hebron",
          "Asia/Kathmandu",
          "UTC");

  private static final Instant END = Instant.parse("2110-01-01T00:00:00Z");

  @Test
  void everyZoneFitsAClock() {
    assertThat(ZoneId.getAvailableZoneIds()).allMatch(id -> PlaneClock.fits(ZoneId.of(id)));
  }

  @Test
  void bothDirectionsAreRightOnEitherSideOfEveryChange() throws SQLException {
    run("CREATE TABLE edge (zone TEXT, instant TIMESTAMPTZ, local TIMESTAMP)");
    Sql.batch(
        connection,
        "INSERT INTO edge VALUES (?, ?, ?)",
        ZONES.stream().flatMap(zone -> edges(zone).stream()));
    try (PreparedStatement query =
        connection.prepareStatement(
            "SELECT instant, local, instant AT TIME ZONE ?, local AT TIME ZONE ?"
                + " FROM edge WHERE zone = ?")) {
      for (String zone : ZONES) {
        for (int position = 1; position <= 3; position++) {
          query.setString(position, zone);
        }
        assertThat(checkRows(query.executeQuery(), ZoneId.of(zone))).isEqualTo(edges(zone).size());
      }
    }
  }

  private static int checkRows(ResultSet rows, ZoneId zone) throws SQLException {
    int count = 0;
    for (; rows.next(); count++) {
      Instant instant = rows.getObject(1, Instant.class);
      LocalDateTime local = rows.getObject(2, LocalDateTime.class);
      assertThat(rows.getObject(3, LocalDateTime.class))
          .as("%s in %s", instant, zone)
          .isEqualTo(LocalDateTime.ofInstant(instant, zone));
      assertThat(rows.getObject(4, Instant.class))
          .as("%s in %s", local, zone)
          .isEqualTo(local.atZone(zone).withLaterOffsetAtOverlap().toInstant());
    }
    return count;
  }

  private static List<List<Object>> edges(String zone) {
    List<List<Object>> edges = new ArrayList<>();
    Instant first = Instant.parse("0001-01-02T00:00:00Z");
    edges.add(List.of(zone, first, LocalDateTime.of(9999, 12, 30, 0, 0)));
    var rules = ZoneId.of(zone).getRules();
    for (ZoneOffsetTransition change = rules.nextTransition(first);
        change != null && change.getInstant().isBefore(END);
        change = rules.nextTransition(change.getInstant())) {
      for (LocalDateTime local : List.of(change.getDateTimeBefore(), change.getDateTimeAfter())) {
        edges.add(List.of(zone, change.getInstant(), local));
        edges.add(List.of(zone, change.getInstant().minusNanos(1000), local.minusNanos(1000)));
      }
    }
    return edges;
  }
}
