package dev.tacitdb.planner.format;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.format.TimeTemplate.Part;
import dev.tacitdb.planner.value.TextOutput;
import dev.tacitdb.protocol.Interval;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.Ticks;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.time.temporal.JulianFields;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * to_char of a time or an interval.
 *
 * @param fields the months since the year 0, the day and the time
 * @param date absent for an interval or a TIME
 * @param zoned present for a TIMESTAMPTZ
 */
public record TimeFormat(Interval fields, @Nullable LocalDate date, @Nullable ZonedDateTime zoned) {
  private static final int LONGEST_NAME = 9;
  private static final int LONGEST_ROMAN = 4;

  public static String write(Object value, String template, ZoneId zone) {
    TimeFormat time;
    if (value instanceof Instant instant) {
      time = of(LocalDateTime.ofInstant(instant, zone), instant.atZone(zone));
    } else if (value instanceof LocalDateTime local) {
      time = of(local, null);
    } else {
      Interval span =
          value instanceof LocalTime ? new Interval(0, 0, Ticks.of(value)) : (Interval) value;
      time = new TimeFormat(span, null, null);
    }
    var text = new StringBuilder();
    TimeTemplate.parts(template).forEach(part -> text.append(time.write(part)));
    return text.toString();
  }

  private static TimeFormat of(LocalDateTime time, @Nullable ZonedDateTime zoned) {
    int months = time.getYear() * Interval.MONTHS_PER_YEAR + time.getMonthValue() - 1;
    var fields = new Interval(months, time.getDayOfMonth(), Ticks.of(time.toLocalTime()));
    return new TimeFormat(fields, time.toLocalDate(), zoned);
  }

  private String write(Part part) {
    long micros = fields.micros();
    long hour = micros / Ticks.HOUR;
    int year = fields.months() / Interval.MONTHS_PER_YEAR;
    int month = fields.months() % Interval.MONTHS_PER_YEAR + (date == null ? 0 : 1);
    String field = part.field();
    return switch (field) {
      case "" -> part.spelling();
      case "FX" -> "";
      case "HH24" -> number(part, hour, 2);
      case "HH", "HH12" -> number(part, hour % 12 == 0 ? 12 : hour % 12, 2);
      case "MI" -> number(part, micros / Ticks.MINUTE % 60, 2);
      case "SS" -> number(part, micros / Ticks.SECOND % 60, 2);
      case "SSSS", "SSSSS" -> number(part, micros / Ticks.SECOND, 1);
      case "MS" -> fraction(3);
      case "US" -> fraction(6);
      case "FF1", "FF2", "FF3", "FF4", "FF5", "FF6" -> fraction(field.charAt(2) - '0');
      case "AM", "PM", "A.M.", "P.M." ->
          cased(part, (hour % 24 < 12 ? "A" : "P") + field.substring(1));
      case "Y,YYY" -> year / 1000 + "," + digits(year % 1000, 3) + ordinal(part, year);
      case "YYYY" -> number(part, year, 4);
      case "YYY", "YY", "Y" -> lastDigits(part, year);
      case "CC" -> number(part, date == null ? year / 100 : (year + 99) / 100, 2);
      case "Q" -> month == 0 ? "" : number(part, (month - 1) / 3 + 1, 1);
      case "MM" -> number(part, month, 2);
      case "DD" ->
          date == null && fields.days() < 0
              ? digits(fields.days(), 1)
              : number(part, fields.days(), 2);
      case "W" -> number(part, (fields.days() - 1) / 7 + 1, 1);
      default -> ofCalendar(part);
    };
  }

  private String ofCalendar(Part part) {
    if (date == null) {
      throw part.field().matches("DDD|WW|RM|J|I[WY]*|IDDD")
          ? Refusal.unsupported(part.field() + " in to_char of an interval")
          : new Refusal(SqlState.INVALID_DATETIME_FORMAT, "An interval has no " + part.field());
    }
    int weekday = date.getDayOfWeek().getValue();
    int week = date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
    int month = date.getMonthValue() - 1;
    ZoneOffset offset = zoned == null ? ZoneOffset.UTC : zoned.getOffset();
    return switch (part.field()) {
      case "AD", "BC" -> cased(part, "AD");
      case "A.D.", "B.C." -> cased(part, "A.D.");
      case "MONTH" -> name(part, CalendarNames.MONTHS, month, LONGEST_NAME);
      case "MON" -> cased(part, CalendarNames.MONTHS.get(month).substring(0, 3));
      case "RM" -> name(part, CalendarNames.ROMAN_MONTHS, month, LONGEST_ROMAN);
      case "DAY" -> name(part, CalendarNames.DAYS, weekday % 7, LONGEST_NAME);
      case "DY" -> cased(part, CalendarNames.DAYS.get(weekday % 7).substring(0, 3));
      case "D" -> number(part, weekday % 7 + 1, 1);
      case "ID" -> number(part, weekday, 1);
      case "DDD" -> number(part, date.getDayOfYear(), 3);
      case "IDDD" -> number(part, (week - 1) * 7L + weekday, 3);
      case "WW" -> number(part, (date.getDayOfYear() - 1) / 7 + 1, 2);
      case "IW" -> number(part, week, 2);
      case "J" -> number(part, date.getLong(JulianFields.JULIAN_DAY), 1);
      case "OF" -> TextOutput.offset(ZoneOffset.ofTotalSeconds(offset.getTotalSeconds() / 60 * 60));
      case "TZH" -> TextOutput.offset(offset).substring(0, 3);
      case "TZM" -> digits(Math.abs(offset.getTotalSeconds()) / 60 % 60, 2);
      case "TZ" -> zoned == null ? "" : cased(part, abbreviation(zoned));
      default -> lastDigits(part, date.get(IsoFields.WEEK_BASED_YEAR));
    };
  }

  private static String abbreviation(ZonedDateTime time) {
    return time.getZone() instanceof ZoneOffset offset
        ? TextOutput.offset(offset)
        : DateTimeFormatter.ofPattern("zzz", Locale.US).format(time);
  }

  private String fraction(int places) {
    return digits(fields.micros() % Ticks.SECOND / (long) Math.pow(10, 6 - places), places);
  }

  private static String lastDigits(Part part, int year) {
    int width = part.field().length();
    return number(part, year % (int) Math.pow(10, width), width);
  }

  private static String number(Part part, long value, int width) {
    return digits(value, part.padded() ? width : 1) + ordinal(part, value);
  }

  private static String digits(long value, int width) {
    String digits = Long.toString(Math.abs(value));
    return (value < 0 ? "-" : "") + "0".repeat(Math.max(0, width - digits.length())) + digits;
  }

  private static String ordinal(Part part, long value) {
    int last = (int) (Math.abs(value) % 100 / 10 == 1 ? 0 : Math.abs(value) % 10);
    String ending = List.of("th", "st", "nd", "rd").get(last > 3 ? 0 : last);
    return switch (part.suffix()) {
      case "th" -> ending;
      case "TH" -> ending.toUpperCase(Locale.ROOT);
      default -> "";
    };
  }

  private static String name(Part part, List<String> names, int index, int width) {
    String name = cased(part, names.get(index));
    return part.padded() ? name + " ".repeat(width - name.length()) : name;
  }

  private static String cased(Part part, String word) {
    if (part.spelling().equals(part.field())) {
      return word.toUpperCase(Locale.ROOT);
    }
    return Character.isLowerCase(part.spelling().charAt(0)) ? word.toLowerCase(Locale.ROOT) : word;
  }
}
