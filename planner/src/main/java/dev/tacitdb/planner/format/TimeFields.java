package dev.tacitdb.planner.format;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.value.Zones;
import dev.tacitdb.protocol.SqlState;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.JulianFields;
import java.util.HashMap;
import java.util.Map;

/** The fields that {@link TimeReader} has found, under one name for each meaning. */
final class TimeFields {
  private static final int NANO_DIGITS = 9;

  private final Map<String, Integer> values = new HashMap<>();

  /** The digits that a field takes where another number follows at once. */
  static int width(String field) {
    return switch (field) {
      case "HH24", "HH12", "TZH", "TZM" -> 2;
      case "MS", "IDDD" -> 3;
      case "US" -> 6;
      case "ID" -> 1;
      default -> field.startsWith("FF") ? field.charAt(2) - '0' : field.length();
    };
  }

  void put(String name, int value) {
    if (values.getOrDefault(name, value) != value) {
      throw invalid("The text gives " + name + " two values");
    }
    values.put(name, value);
  }

  void putDigits(String field, String digits) {
    if (digits.length() > NANO_DIGITS + 1) {
      throw new DateTimeException(field);
    }
    int value = new BigInteger(digits).intValueExact();
    if (field.matches("MS|US|FF.")) {
      int given = field.equals("MS") ? Math.min(digits.length(), 3) : Math.min(digits.length(), 6);
      double places = Math.pow(10, width(field));
      double fraction = Math.round(value / Math.pow(10, given) * places) / places;
      put("NANO", Math.toIntExact(Math.round(fraction * 1e9)));
    } else if (field.matches("Y+|IY*")) {
      boolean partial = field.length() < 4 && digits.length() < 4;
      put(field.startsWith("I") ? "IYYY" : "YYYY", partial ? nearYear(value) : value);
    } else {
      put(field.equals("HH") ? "HH12" : field.equals("SSSSS") ? "SSSS" : field, value);
    }
  }

  ZonedDateTime resolve(ZoneId sessionZone) {
    if (get("BC", 0) == 1 || !(has("YYYY") || has("IYYY") || has("J"))) {
      throw Refusal.unsupported("A date before the year 1, which is what no year means,");
    }
    int offset = (get("TZH", 0) * 60 + get("TZM", 0)) * (get("WEST", 0) == 1 ? -60 : 60);
    ZoneId zone = has("TZH") ? Zones.ofSeconds(offset) : sessionZone;
    return date().atTime(time()).atZone(zone).withLaterOffsetAtOverlap();
  }

  private LocalDate date() {
    if (has("J")) {
      return LocalDate.EPOCH.with(JulianFields.JULIAN_DAY, get("J", 0));
    }
    boolean iso = has("IYYY") || has("IW") || has("ID") || has("IDDD");
    if (iso && (has("YYYY") || has("MM") || has("DD") || has("DDD") || has("WW") || has("W"))) {
      throw invalid("A template cannot mix ISO 8601's weeks with the ordinary calendar");
    }
    if (iso) {
      LocalDate monday = LocalDate.of(get("IYYY", 0), 1, 4).with(ChronoField.DAY_OF_WEEK, 1);
      return has("IW") || has("IDDD")
          ? monday.plusDays(get("IDDD", (get("IW", 1) - 1) * 7 + get("ID", 1)) - 1L)
          : LocalDate.of(get("IYYY", 0), 1, 1);
    }
    if ((has("DDD") || has("WW")) && !has("MM")) {
      return LocalDate.ofYearDay(get("YYYY", 0), get("DDD", (get("WW", 1) - 1) * 7 + 1));
    }
    int day = get("DD", (get("W", 1) - 1) * 7 + 1);
    // As in PostgreSQL, a zero is a field that is not given.
    return LocalDate.of(get("YYYY", 0), orFirst(get("MM", 0)), orFirst(day));
  }

  private LocalTime time() {
    int seconds = get("SSSS", 0);
    int hour = get("HH24", get("HH12", seconds / 3600));
    if (has("HH12") || has("PM")) {
      if (hour < 1 || hour > 12) {
        throw invalid("The hour " + hour + " is not on a 12-hour clock. Use HH24");
      }
      hour = hour % 12 + 12 * get("PM", 0);
    }
    return LocalTime.of(
        hour, get("MI", seconds / 60 % 60), get("SS", seconds % 60), get("NANO", 0));
  }

  /** The year nearest to 2020 that ends in these digits. */
  private static int nearYear(int digits) {
    if (digits < 100) {
      return digits + (digits < 70 ? 2000 : 1900);
    }
    return digits + (digits < 520 ? 2000 : 1000);
  }

  private static int orFirst(int value) {
    return value == 0 ? 1 : value;
  }

  private boolean has(String name) {
    return values.containsKey(name);
  }

  private int get(String name, int ifAbsent) {
    return values.getOrDefault(name, ifAbsent);
  }

  private static Refusal invalid(String message) {
    return new Refusal(SqlState.INVALID_DATETIME_FORMAT, message);
  }
}
