package dev.tacitdb.protocol.plane;

import dev.tacitdb.protocol.Ticks;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneOffsetTransitionRule;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * A time zone and the time in it, in the same number of words whatever the zone. The engine's
 * expressions/zone.h gives their meaning.
 */
public final class PlaneClock {
  private static final int CHANGES = 320;
  private static final int WEEKDAYS = 7;
  private static final int RULES = 2;

  public static final int WORDS = 3 * 2 + RULES * (WEEKDAYS + 1) + CHANGES * 2;

  private static final int OFFSET_BITS = 18;
  private static final long LONG_AGO = -(1L << 40);
  private static final long NEVER = 1L << 40;

  /** Twenty-eight years in a row begin on every weekday. */
  private static final int SAMPLE_YEARS = 28;

  private static final int FIRST_SAMPLE_YEAR = 2001;

  private PlaneClock() {}

  /** Whether the zone's history has room here. */
  public static boolean fits(ZoneId zone) {
    int rules = zone.getRules().getTransitionRules().size();
    return zone.getRules().getTransitions().size() < CHANGES && (rules == 0 || rules == RULES);
  }

  static int[] words(ZonedDateTime clock) {
    ZoneRules zone = clock.getZone().getRules();
    List<ZoneOffsetTransition> changes = zone.getTransitions();
    ByteBuffer bytes = ByteBuffer.allocate(WORDS * Integer.BYTES);
    bytes.putLong(Ticks.of(clock.toInstant())).putLong(Ticks.of(clock.toLocalDateTime()));
    if (zone.getTransitionRules().isEmpty()) {
      bytes.putLong(NEVER).put(new byte[RULES * (WEEKDAYS + 1) * Integer.BYTES]);
    } else {
      bytes.putLong(changes.get(changes.size() - 1).toEpochSecond());
      zone.getTransitionRules().stream()
          .map(PlaneClock::yearly)
          .sorted(Comparator.comparingInt(rule -> rule[0]))
          .forEach(rule -> Arrays.stream(rule).forEach(bytes::putInt));
    }
    long last =
        change(LONG_AGO, changes.isEmpty() ? clock.getOffset() : changes.get(0).getOffsetBefore());
    for (int i = 0; i < CHANGES; i++) {
      bytes.putLong(last);
      if (i < changes.size()) {
        last = change(changes.get(i).toEpochSecond(), changes.get(i).getOffsetAfter());
      }
    }
    var words = new int[WORDS];
    bytes.flip().asIntBuffer().get(words);
    return words;
  }

  private static long change(long second, ZoneOffset offset) {
    return (second << OFFSET_BITS) + offset.getTotalSeconds() + (1 << (OFFSET_BITS - 1));
  }

  /** Its second in a year that begins on 1 March, for each weekday of that day; then its offset. */
  private static int[] yearly(ZoneOffsetTransitionRule rule) {
    var words = new int[WEEKDAYS + 1];
    for (int year = FIRST_SAMPLE_YEAR; year < FIRST_SAMPLE_YEAR + SAMPLE_YEARS; year++) {
      LocalDate march = LocalDate.of(year, Month.MARCH, 1);
      boolean nextYear = rule.getMonth().compareTo(Month.MARCH) < 0;
      long second = rule.createTransition(nextYear ? year + 1 : year).toEpochSecond();
      words[march.getDayOfWeek().getValue() % WEEKDAYS] =
          (int) (second - march.atStartOfDay().toEpochSecond(ZoneOffset.UTC));
    }
    words[WEEKDAYS] = rule.getOffsetAfter().getTotalSeconds();
    return words;
  }
}
