package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.SequenceSettings;
import dev.tacitdb.planner.syntax.SequenceSettings.Option;
import dev.tacitdb.protocol.SchemaChanges.SequenceOptions;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.util.Objects;
import java.util.OptionalLong;

/** Fills in and checks a sequence's options. */
final class SequenceBounds {
  private SequenceBounds() {}

  static SequenceOptions of(SequenceSettings settings, SqlType type) {
    long increment = given(settings, Option.INCREMENT).orElse(1);
    long least = given(settings, Option.MINVALUE).orElse(usualLeast(increment, type));
    long most = given(settings, Option.MAXVALUE).orElse(usualMost(increment, type));
    long start = given(settings, Option.START).orElse(increment > 0 ? least : most);
    boolean cycles = Boolean.TRUE.equals(settings.cycles());
    return checked(new SequenceOptions(start, increment, least, most, cycles), settings, type);
  }

  /** A bound that was the old type's own becomes the new type's. */
  static SequenceOptions altered(
      SequenceOptions old, SqlType oldType, SequenceSettings settings, SqlType type) {
    long increment = given(settings, Option.INCREMENT).orElse(old.increment());
    long least = old.least() == smallest(oldType) ? smallest(type) : old.least();
    long most = old.most() == largest(oldType) ? largest(type) : old.most();
    if (settings.numbers().containsKey(Option.MINVALUE)) {
      least = given(settings, Option.MINVALUE).orElse(usualLeast(increment, type));
    }
    if (settings.numbers().containsKey(Option.MAXVALUE)) {
      most = given(settings, Option.MAXVALUE).orElse(usualMost(increment, type));
    }
    long start = given(settings, Option.START).orElse(old.start());
    boolean cycles = Objects.requireNonNullElse(settings.cycles(), old.cycles());
    return checked(new SequenceOptions(start, increment, least, most, cycles), settings, type);
  }

  /** The next value, if the settings have a RESTART. */
  static OptionalLong restart(SequenceSettings settings, SequenceOptions options) {
    if (!settings.numbers().containsKey(Option.RESTART)) {
      return OptionalLong.empty();
    }
    long value = given(settings, Option.RESTART).orElse(options.start());
    requireWithin(options, value, Option.RESTART);
    return OptionalLong.of(value);
  }

  private static SequenceOptions checked(
      SequenceOptions options, SequenceSettings settings, SqlType type) {
    require(options.increment() != 0, "INCREMENT cannot be zero");
    require(
        options.least() >= smallest(type) && options.most() <= largest(type),
        "MINVALUE and MAXVALUE must fit " + type);
    require(options.least() < options.most(), "MINVALUE must be less than its MAXVALUE");
    requireWithin(options, options.start(), Option.START);
    require(given(settings, Option.CACHE).orElse(1) > 0, "CACHE must be positive");
    return options;
  }

  private static OptionalLong given(SequenceSettings settings, Option option) {
    return settings.numbers().getOrDefault(option, OptionalLong.empty());
  }

  private static long usualLeast(long increment, SqlType type) {
    return increment > 0 ? 1 : smallest(type);
  }

  private static long usualMost(long increment, SqlType type) {
    return increment > 0 ? largest(type) : -1;
  }

  private static long smallest(SqlType type) {
    return -largest(type) - 1;
  }

  private static long largest(SqlType type) {
    return switch (type.kind()) {
      case SMALLINT -> Short.MAX_VALUE;
      case INTEGER -> Integer.MAX_VALUE;
      case BIGINT -> Long.MAX_VALUE;
      default -> throw invalid("type must be SMALLINT, INTEGER or BIGINT");
    };
  }

  private static void requireWithin(SequenceOptions options, long value, Option what) {
    require(
        options.least() <= value && value <= options.most(),
        what + " must lie between its MINVALUE and MAXVALUE");
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw invalid(rule);
    }
  }

  private static Refusal invalid(String rule) {
    return new Refusal(SqlState.INVALID_PARAMETER_VALUE, "A sequence's " + rule);
  }
}
