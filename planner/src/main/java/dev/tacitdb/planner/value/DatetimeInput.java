package dev.tacitdb.planner.value;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.Ticks;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a date, a time and a zone as PostgreSQL does, with the month before the day if in doubt.
 */
final class DatetimeInput {
  private static final int MAX_LENGTH = 128;
  private static final String MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec";
  private static final String MONTH_NAME =
      "(?<m>jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
          + "|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)";
  private static final String GAP = "[-/.,\\s]+";
  private static final String END = "(?![\\d:])";
  private static final List<Pattern> DATES =
      List.of(
          Pattern.compile("(?<y>\\d{3,9})([-/.])(?<m>\\d\\d?)\\2(?<d>\\d\\d?)" + END),
          Pattern.compile("(?<y>\\d{4}|\\d\\d)(?<m>\\d\\d)(?<d>\\d\\d)" + END),
          Pattern.compile("(?<m>\\d\\d?)([-/.])(?<d>\\d\\d?)\\2(?<y>\\d{1,9})" + END),
          Pattern.compile("(?<y>\\d{3,9})" + GAP + MONTH_NAME + GAP + "(?<d>\\d\\d?)" + END),
          Pattern.compile("(?<d>\\d\\d?)" + GAP + MONTH_NAME + GAP + "(?<y>\\d{1,9})" + END),
          Pattern.compile(MONTH_NAME + GAP + "(?<d>\\d\\d?)" + GAP + "(?<y>\\d{1,9})" + END));
  private static final Pattern WEEKDAY =
      Pattern.compile("(sun|mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?)(day)?\\b");
  private static final Pattern YEAR_LAST = Pattern.compile("^([a-z]+ +\\d+) (\\d+:.*) (\\d{4})$");
  private static final Pattern NEAR_DAY = Pattern.compile("yesterday|today|tomorrow");
  private static final List<Pattern> TIMES =
      List.of(
          Pattern.compile("t?(\\d\\d?):(\\d\\d?)(?::(\\d\\d?(?:\\.\\d*)?))?\\s*([ap]m\\b)?"),
          Pattern.compile("t?(\\d\\d)(\\d\\d)(\\d\\d(?:\\.\\d*)?)?()(?!\\d)"));
  private static final Pattern BEYOND_RANGE = Pattern.compile("-?infinity|.*\\bbc\\b.*");

  private final String text;
  private String rest;
  private @Nullable LocalDate date;
  private @Nullable Long micros;
  private ZoneId zone;

  /** The clock gives meaning to 'now' and its kin, and its zone to a text with none. */
  DatetimeInput(String text, ZonedDateTime clock, boolean needsDate) {
    this.text = text;
    this.zone = clock.getZone();
    this.rest = text.strip().toLowerCase(Locale.ROOT);
    if (clock.equals(Conversion.NO_CLOCK)
        && (rest.equals("now") || NEAR_DAY.matcher(rest).find())) {
      throw Refusal.unsupported("'now', 'today', 'tomorrow' or 'yesterday' in a computed text");
    }
    if (rest.equals("now") || rest.equals("epoch")) {
      ZonedDateTime time = rest.equals("now") ? clock : Instant.EPOCH.atZone(ZoneOffset.UTC);
      date = time.toLocalDate();
      micros = Ticks.of(time.toLocalTime());
      zone = time.getOffset();
    } else if (rest.length() <= MAX_LENGTH) {
      read(clock.toLocalDate(), needsDate);
    }
    if (needsDate ? date == null : micros == null) {
      throw invalid();
    }
  }

  LocalDate date() {
    return Objects.requireNonNull(date);
  }

  /** Since midnight. */
  long micros() {
    return micros == null ? 0 : micros;
  }

  /** As in PostgreSQL, a time zone is read and ignored. */
  LocalDateTime local() {
    return date().atStartOfDay().plus(micros(), ChronoUnit.MICROS);
  }

  Instant instant() {
    return Zones.instant(local(), zone);
  }

  private void read(LocalDate today, boolean needsDate) {
    if (BEYOND_RANGE.matcher(rest).matches()) {
      throw Refusal.unsupported("A date that is infinite or before the year 1");
    }
    take(List.of(WEEKDAY));
    rest = YEAR_LAST.matcher(rest).replaceFirst("$1 $3 $2");
    Matcher near = take(List.of(NEAR_DAY));
    Matcher day = near == null && (needsDate || !rest.matches("[\\d.]+")) ? take(DATES) : null;
    if (near != null) {
      date = today.plusDays(List.of("yesterday", "today", "tomorrow").indexOf(near.group()) - 1L);
    } else if (day != null) {
      date = dateOf(day);
    }
    Matcher time = take(TIMES);
    micros = time == null ? null : microsOf(time);
    if (!rest.isEmpty() && !rest.equals("ad")) {
      zone =
          Zones.afterTime(rest)
              .orElseThrow(() -> rest.matches("[a-z]+/.*") ? Zones.unknown(rest) : invalid());
    }
  }

  private @Nullable Matcher take(List<Pattern> forms) {
    for (Pattern form : forms) {
      Matcher match = form.matcher(rest);
      if (match.lookingAt()) {
        int end = match.end();
        rest = rest.substring(rest.startsWith(",", end) ? end + 1 : end).stripLeading();
        return match;
      }
    }
    return null;
  }

  private LocalDate dateOf(Matcher fields) {
    String month = fields.group("m");
    int year = Integer.parseInt(fields.group("y"));
    try {
      return LocalDate.of(
          fields.group("y").length() > 2 ? year : year + (year < 70 ? 2000 : 1900),
          month.length() > 2
              ? MONTHS.indexOf(month.substring(0, 3)) / 3 + 1
              : Integer.parseInt(month),
          Integer.parseInt(fields.group("d")));
    } catch (DateTimeException e) {
      throw overflow();
    }
  }

  /** PostgreSQL takes a leap second, and 24:00. */
  private long microsOf(Matcher fields) {
    int hour = Integer.parseInt(fields.group(1));
    int minute = Integer.parseInt(fields.group(2));
    long second =
        new BigDecimal(Objects.requireNonNullElse(fields.group(3), "0"))
            .setScale(6, RoundingMode.HALF_EVEN)
            .unscaledValue()
            .longValue();
    String half = Objects.requireNonNullElse(fields.group(4), "");
    int ofDay = half.isEmpty() ? hour : hour % 12 + (half.equals("pm") ? 12 : 0);
    long total = ofDay * Ticks.HOUR + minute * Ticks.MINUTE + second;
    if (minute > 59
        || second >= Ticks.MINUTE + Ticks.SECOND
        || total > Ticks.DAY
        || (hour > 12 && !half.isEmpty())) {
      throw overflow();
    }
    return total;
  }

  private Refusal overflow() {
    return new Refusal(
        SqlState.DATETIME_FIELD_OVERFLOW, "A field of \"" + text + "\" is out of range");
  }

  private Refusal invalid() {
    return new Refusal(
        SqlState.INVALID_DATETIME_FORMAT,
        "\"" + text + "\" is not a date or time. Write it like '2024-02-29 13:45:00+01'");
  }
}
