package dev.tacitdb.planner.pattern;

import com.google.re2j.Pattern;
import dev.tacitdb.planner.error.Refusal;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Part of a regular expression, in RE2's syntax.
 *
 * @param atoms with each counted repetition written out. The time for each character grows by it
 * @param first matches any character that it can start with, or any at all if it can be empty
 * @param last likewise
 */
record RegexPart(String text, int atoms, Preference preference, String first, String last) {
  static final int UNBOUNDED = Integer.MAX_VALUE;

  private static final int MAX_ATOMS = 2_000;
  private static final String ANY = ".";

  /** Follows each greedy quantifier, until it is known whether it stays one. */
  private static final String GREEDY = "\0";

  static final RegexPart EMPTY = new RegexPart("", 0, Preference.NONE, ANY, ANY);

  /** A whole expression prefers the longest or the shortest match as its first quantifier does. */
  enum Preference {
    NONE,
    LONGEST,
    SHORTEST
  }

  RegexPart {
    if (atoms > MAX_ATOMS) {
      throw RegexReader.invalid(
          "it has over " + MAX_ATOMS + " parts, with its repetitions written out");
    }
  }

  /** One character of a set. */
  static RegexPart set(String text) {
    return new RegexPart(text, 1, Preference.NONE, text, text);
  }

  static RegexPart anchor(String text) {
    return new RegexPart(text, 1, Preference.NONE, ANY, ANY);
  }

  RegexPart then(RegexPart next) {
    return new RegexPart(
        text + next.text,
        atoms + next.atoms,
        preference == Preference.NONE ? next.preference : preference,
        text.isEmpty() ? next.first : first,
        next.last);
  }

  RegexPart or(RegexPart other) {
    return new RegexPart(
        text + "|" + other.text,
        atoms + other.atoms + 1,
        Preference.LONGEST,
        first + "|" + other.first,
        last + "|" + other.last);
  }

  RegexPart grouped(boolean captures) {
    return new RegexPart((captures ? "(" : "(?:") + text + ")", atoms + 1, preference, first, last);
  }

  RegexPart times(int count) {
    return copies(text + "{" + count + "}", count, count, preference);
  }

  RegexPart repeated(int least, int most, boolean lazy) {
    String counts = "{" + least + "," + (most == UNBOUNDED ? "" : most) + "}";
    int written = most == UNBOUNDED ? least : most;
    return lazy
        ? copies(text.replace(GREEDY, "?") + counts + "?", least, written, Preference.SHORTEST)
        : copies(text + counts + GREEDY, least, written, Preference.LONGEST);
  }

  RegexPart atStartOfWord() {
    return new RegexPart(boundary(first) + text, atoms + 1, preference, first, last);
  }

  RegexPart atEndOfWord() {
    return new RegexPart(text + boundary(last), atoms + 1, preference, first, last);
  }

  Pattern compile() {
    if (preference != Preference.SHORTEST) {
      return Pattern.compile(text.replace(GREEDY, ""), Pattern.LONGEST_MATCH);
    }
    // Where the end is fixed, what is left to prefer is how the groups share the text.
    return Pattern.compile(text.replace(GREEDY, text.endsWith("\\z") ? "" : "?"));
  }

  private RegexPart copies(String whole, int least, int written, Preference prefers) {
    return new RegexPart(
        whole,
        atoms * Math.max(written, 1),
        prefers,
        least == 0 ? ANY : first,
        least == 0 ? ANY : last);
  }

  /** RE2 has only a boundary, which is the start or the end of a word if that word is matched. */
  private static String boundary(String beside) {
    String outsideWords =
        IntStream.range(1, 0x80)
            .filter(character -> !Character.isLetterOrDigit(character) && character != '_')
            .mapToObj(Character::toString)
            .collect(Collectors.joining());
    if (Pattern.compile(beside).matcher(outsideWords).find()
        || Pattern.compile(Brackets.BEYOND_ASCII).matcher(beside).find()) {
      throw Refusal.unsupported("\\m or \\M where no character of a word must stand (use \\y)");
    }
    return "\\b";
  }
}
