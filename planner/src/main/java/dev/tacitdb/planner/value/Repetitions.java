package dev.tacitdb.planner.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.message.ArgumentFault;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;

/** Texts that are many copies of another. Each is refused before it is made, if it is too long. */
public final class Repetitions {
  private Repetitions() {}

  public static String repeat(String text, long count) {
    if (count <= 0 || text.isEmpty()) {
      return "";
    }
    checkLength(count * bytes(text));
    return text.repeat((int) count);
  }

  /** So many characters of the fill, which starts again as often as it must. */
  public static String padding(String fill, long characters) {
    int length = fill.codePointCount(0, fill.length());
    if (characters <= 0 || length == 0) {
      return "";
    }
    return repeat(fill, characters / length)
        + fill.substring(0, fill.offsetByCodePoints(0, (int) (characters % length)));
  }

  /** The last argument of {@link Operator#BOUNDED_REPEAT}. */
  public static String roomToRepeat(long count) {
    return room(count, Operator.ROOM_BYTES);
  }

  /**
   * The last argument of the last of a chain of replacements.
   *
   * @param pairs what each replaces, and by what
   */
  public static String roomToReplace(List<String> pairs) {
    double least = (double) Operator.SPARE_ROOM_BYTES / Operator.ROOM_BYTES;
    double used = 1;
    double made = 1;
    double growth = 1;
    for (int i = 0; i < pairs.size(); i += 2) {
      String from = pairs.get(i);
      used *= from.isEmpty() ? 1 : Math.max(1, (double) bytes(pairs.get(i + 1)) / bytes(from));
      used = Math.min(used, Limits.TEXT_BYTES);
      growth = Math.ceil(used / made);
      // As its length class rounds the room, or else the next would show a finer measure of it.
      made *= powerOfTwo(i == 0 ? Math.max(growth, least) : growth);
    }
    return room((long) growth, pairs.size() == 2 ? Operator.ROOM_BYTES : Operator.SPARE_ROOM_BYTES);
  }

  /** The least that is no less than a whole number. */
  private static long powerOfTwo(double number) {
    return Long.highestOneBit(2 * (long) number - 1);
  }

  private static String room(long growth, int bytesEach) {
    return repeat(" ", Math.min(growth * bytesEach, Limits.TEXT_BYTES));
  }

  public static void checkLength(long bytes) {
    if (bytes > Limits.TEXT_BYTES) {
      throw Refusal.of(ArgumentFault.TEXT_LIMIT);
    }
  }

  public static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }
}
