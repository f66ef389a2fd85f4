package dev.tacitdb.planner.format;

import java.util.List;

/** The words of templates, which are English whatever the JVM's locale. */
final class CalendarNames {
  static final List<String> MONTHS =
      List.of(
          "January February March April May June July August September October November December"
              .split(" "));
  static final List<String> ROMAN_MONTHS =
      List.of("I II III IV V VI VII VIII IX X XI XII".split(" "));
  static final List<String> DAYS =
      List.of("Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" "));

  private CalendarNames() {}

  static List<String> abbreviated(List<String> names) {
    return names.stream().map(name -> name.substring(0, 3)).toList();
  }
}
