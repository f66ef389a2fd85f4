package dev.tacitdb.jdbc.metadata;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A LIKE pattern over names. A backslash escapes, and as in pgjdbc none, or an empty one, matches
 * every name.
 */
final class NamePattern {
  private final int[] pattern;

  NamePattern(@Nullable String pattern) {
    this.pattern = (pattern == null || pattern.isEmpty() ? "%" : pattern).codePoints().toArray();
  }

  boolean matches(String name) {
    int[] letters = name.codePoints().toArray();
    // The lengths of the name's prefixes that the pattern so far can match.
    var lengths = new BitSet();
    lengths.set(0);
    for (int at = 0; at < pattern.length && !lengths.isEmpty(); at++) {
      if (pattern[at] == '%') {
        lengths.set(lengths.nextSetBit(0), letters.length + 1);
        continue;
      }
      boolean any = pattern[at] == '_';
      if (pattern[at] == '\\' && at + 1 < pattern.length) {
        at++;
      }
      for (int length = letters.length; length > 0; length--) {
        lengths.set(length, lengths.get(length - 1) && (any || letters[length - 1] == pattern[at]));
      }
      lengths.clear(0);
    }
    return lengths.get(letters.length);
  }
}
