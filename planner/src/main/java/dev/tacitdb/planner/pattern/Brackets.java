package dev.tacitdb.planner.pattern;

import static dev.tacitdb.planner.pattern.RegexReader.invalid;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Words;
import java.util.Set;

/** Sets of characters, in RE2's syntax. As in collation "C", only ASCII has classes and case. */
record Brackets(RegexReader in, RegexFlags flags) {
  /** Finds the signs, in a set, that it may hold such a character. */
  static final String BEYOND_ASCII = "\\^|\\{([89a-f]\\w|\\w{3,})\\}";

  private static final int CASE_DISTANCE = 'a' - 'A';
  private static final Set<String> CLASSES =
      Words.of(
          "alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit");

  String of(int character) {
    return "[" + range(character, character) + "]";
  }

  /** Takes an escape such as {@code \d}, and gives it as a member of a set. Else it is empty. */
  String shorthand() {
    int index = in.at("\\") ? "dswDSW".indexOf(in.peek(1)) : -1;
    if (index < 0) {
      return "";
    }
    in.accept("\\" + in.peek(1));
    return "[:"
        + (index < 3 ? "" : "^")
        + new String[] {"digit", "space", "word"}[index % 3]
        + ":]";
  }

  /** After the opening bracket. */
  String read() {
    boolean negated = in.accept("^");
    var set = new StringBuilder(negated ? "[^" : "[");
    do {
      set.append(member());
    } while (!in.accept("]"));
    return set + (negated && flags.stopsAtNewline() ? "\\n]" : "]");
  }

  private String member() {
    String members = in.accept("[:") ? named(in.until(":]")) : shorthand();
    if (members.isEmpty()) {
      int first = character();
      int last = startsRange() && in.accept("-") ? character() : first;
      members = last < first ? "" : range(first, last);
    }
    if (members.isEmpty() || startsRange()) {
      throw invalid("a range of characters is malformed");
    }
    return members;
  }

  private boolean startsRange() {
    return in.at("-") && !in.at("-]");
  }

  private int character() {
    if (in.at("[.") || in.at("[=")) {
      throw Refusal.unsupported("A collating element in a regular expression");
    }
    return in.accept("\\") ? in.escaped() : in.next();
  }

  private String named(String name) {
    if (!CLASSES.contains(name)) {
      throw invalid("there is no class [:" + name + ":]");
    }
    boolean folds = flags.ignoresCase() && (name.equals("lower") || name.equals("upper"));
    return "[:" + (folds ? "alpha" : name) + ":]";
  }

  private String range(int first, int last) {
    String range = span(first, last, 0);
    return flags.ignoresCase()
        ? range
            + span(Math.max(first, 'a'), Math.min(last, 'z'), -CASE_DISTANCE)
            + span(Math.max(first, 'A'), Math.min(last, 'Z'), CASE_DISTANCE)
        : range;
  }

  private static String span(int first, int last, int shift) {
    return last < first ? "" : "\\x{%x}-\\x{%x}".formatted(first + shift, last + shift);
  }
}
