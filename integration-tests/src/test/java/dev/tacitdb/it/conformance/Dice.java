package dev.tacitdb.it.conformance;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices. */
final class Dice {
  private final Random random;

  Dice(long seed) {
    random = new Random(new Random(seed).nextLong());
  }

  /** Both ends are included. */
  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String pick(String... choices) {
    return pick(List.of(choices));
  }

  <T> List<T> several(int least, int most, Supplier<T> each) {
    return Stream.generate(each).limit(between(least, most)).toList();
  }

  /** The text one time in so many, and otherwise nothing. */
  String maybe(int times, Supplier<String> text) {
    return oneIn(times) ? text.get() : "";
  }
}
