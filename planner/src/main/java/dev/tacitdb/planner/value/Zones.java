package dev.tacitdb.planner.value;

import static java.util.stream.Collectors.toMap;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Time zones by PostgreSQL's names for them, from the JVM's database. */
public final class Zones {
  /** POSIX counts hours to the west. */
  private static final Pattern POSIX =
      Pattern.compile("(?:[a-z]{3,}|<[^>]*>)?([+-]?)(\\d\\d?)(?::(\\d\\d?))?(?::(\\d\\d?))?");

  private static final Pattern ISO_OFFSET =
      Pattern.compile("([+-])(\\d\\d?)(?::?(\\d\\d))?(?::?(\\d\\d))?");

  private static final Map<String, ZoneId> ABBREVIATIONS =
      Arrays.stream(
              ("z+00 zulu+00 ut+00 utc+00 gmt+00 wet+00 bst+01 cet+01 met+01 wat+01 cest+02 mest+02"
                      + " eet+02 ist+02 sast+02 eest+03 eat+03 msk+03 pkt+05 hkt+08 sgt+08 awst+08"
                      + " jst+09 kst+09 acst+09:30 aest+10 acdt+10:30 aedt+11 nzst+12 nzdt+13 ndt-02:30"
                      + " adt-03 brt-03 nst-03:30 ast-04 edt-04 est-05 cdt-05 cst-06 mdt-06 mst-07"
                      + " pdt-07 pst-08 akdt-08 akst-09 hst-10")
                  .split(" "))
          .map(entry -> entry.split("(?=[+-])"))
          .collect(toMap(entry -> entry[0], entry -> ZoneOffset.of(entry[1])));

  private Zones() {}

  /** Listing the zones takes time, which a connection that names none should not spend. */
  private static final class Regions {
    static final Map<String, String> BY_LOWER_CASE =
        ZoneId.getAvailableZoneIds().stream()
            .collect(toMap(id -> id.toLowerCase(Locale.ROOT), id -> id));
  }

  /** A region or a POSIX offset, as SET TIME ZONE takes them. */
  public static Optional<ZoneId> region(String name) {
    String word = name.toLowerCase(Locale.ROOT);
    String id = Regions.BY_LOWER_CASE.get(word);
    if (id != null) {
      return Optional.of(ZoneId.of(id));
    }
    if (word.matches("[emh]st")) {
      return Optional.ofNullable(ABBREVIATIONS.get(word));
    }
    return offset(POSIX.matcher(word), "-");
  }

  /** Also an abbreviation, as AT TIME ZONE takes them. */
  static ZoneId named(String name) {
    return Optional.ofNullable(ABBREVIATIONS.get(name.toLowerCase(Locale.ROOT)))
        .or(() -> region(name))
        .orElseThrow(() -> unknown(name));
  }

  /** What follows a time in a literal, where an offset counts hours to the east. */
  static Optional<ZoneId> afterTime(String word) {
    return word.matches("[+-].*")
        ? offset(ISO_OFFSET.matcher(word), "+")
        : Optional.ofNullable(ABBREVIATIONS.get(word))
            .or(() -> word.matches("\\d.*") ? Optional.empty() : region(word));
  }

  public static ZoneOffset ofSeconds(long east) {
    try {
      return ZoneOffset.ofTotalSeconds(Math.toIntExact(east));
    } catch (DateTimeException | ArithmeticException e) {
      throw displaced();
    }
  }

  /** A time that a change skips has the earlier offset, and one that it repeats the later. */
  public static Instant instant(LocalDateTime local, ZoneId zone) {
    return local.atZone(zone).withLaterOffsetAtOverlap().toInstant();
  }

  public static Refusal unknown(String name) {
    return new Refusal(
        SqlState.INVALID_PARAMETER_VALUE,
        "There is no time zone \"" + name + "\". Name one like 'Europe/Paris' or 'UTC'");
  }

  private static Optional<ZoneId> offset(Matcher fields, String eastSign) {
    if (!fields.matches()) {
      return Optional.empty();
    }
    int minutes = number(fields.group(3));
    int seconds = number(fields.group(4));
    if (minutes > 59 || seconds > 59) {
      throw displaced();
    }
    int total = (number(fields.group(2)) * 60 + minutes) * 60 + seconds;
    return Optional.of(ofSeconds(fields.group(1).equals(eastSign) ? total : -total));
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private static Refusal displaced() {
    return new Refusal(
        SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE, "A time zone's offset is out of range");
  }
}
