package dev.tacitdb.planner.settings;

import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.planner.value.TextOutput;
import dev.tacitdb.planner.value.Zones;
import dev.tacitdb.protocol.SqlType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Locale;

/** The session's time zone, and what SHOW calls it. */
record ZoneSetting(ZoneId zone, String name) {
  private static final String INTERVAL = "interval ";

  /** PostgreSQL names an offset as POSIX does, with the opposite sign. */
  static ZoneSetting of(ZoneId zone) {
    if (!(zone instanceof ZoneOffset offset)) {
      return new ZoneSetting(zone, zone.getId());
    }
    String east = TextOutput.offset(offset);
    String west = (east.startsWith("-") ? "+" : "-") + east.substring(1);
    return new ZoneSetting(zone, "<" + east + ">" + west);
  }

  /** A name, a number of hours east of Greenwich, or {@code INTERVAL '+05:30'}. */
  static ZoneSetting read(String text) {
    if (text.matches("[+-]?\\d{1,9}(\\.\\d*)?")) {
      return of(Zones.ofSeconds(Math.round(Double.parseDouble(text) * 3600)));
    }
    if (text.toLowerCase(Locale.ROOT).startsWith(INTERVAL)) {
      String offset = text.substring(INTERVAL.length()).replace("'", "");
      Object clock = Conversion.to(SqlType.CLOCK, Conversion.to(SqlType.INTERVAL, offset));
      return of(((ZonedDateTime) clock).getZone());
    }
    ZoneId zone = Zones.region(text).orElseThrow(() -> Zones.unknown(text));
    return zone instanceof ZoneOffset
        ? new ZoneSetting(zone, text.toUpperCase(Locale.ROOT))
        : of(zone);
  }

  @Override
  public String toString() {
    return name;
  }
}
