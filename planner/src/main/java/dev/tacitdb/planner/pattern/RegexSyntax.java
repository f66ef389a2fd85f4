package dev.tacitdb.planner.pattern;

import static dev.tacitdb.planner.pattern.RegexPart.UNBOUNDED;
import static dev.tacitdb.planner.pattern.RegexReader.invalid;

import com.google.re2j.Pattern;
import dev.tacitdb.planner.error.Refusal;

/** Translates PostgreSQL's regular expressions for RE2, which matches in linear time. */
final class RegexSyntax {
  private static final int MAX_DEPTH = 100;
  private static final int MAX_COUNT = 255;

  private final RegexReader in;
  private final RegexFlags flags;
  private final Brackets brackets;
  private int depth;

  private RegexSyntax(RegexReader in, RegexFlags flags) {
    this.in = in;
    this.flags = flags;
    this.brackets = new Brackets(in, flags);
  }

  static Pattern compile(String pattern, RegexFlags given) {
    var in = new RegexReader(pattern);
    RegexFlags flags = given.isLiteral() ? given : new RegexFlags(given.letters() + options(in));
    RegexPart whole = new RegexSyntax(in, flags).alternatives();
    if (!in.atEnd()) {
      throw invalid("its parentheses are not balanced");
    }
    return whole.compile();
  }

  private static String options(RegexReader in) {
    if (in.accept("***=")) {
      return "q";
    }
    in.accept("***:");
    if (!in.at("(?") || !Character.isLetter(in.peek(2))) {
      return "";
    }
    String letters = in.until(")").substring(2);
    if (!letters.matches("[bceimnpqstwx]+")) {
      throw invalid("it starts with an unknown option");
    }
    return letters;
  }

  private RegexPart alternatives() {
    RegexPart whole = branch();
    while (in.accept("|")) {
      whole = whole.or(branch());
    }
    return whole;
  }

  private RegexPart branch() {
    RegexPart branch = RegexPart.EMPTY;
    while (flags.isLiteral() && !in.atEnd()) {
      branch = branch.then(RegexPart.set(brackets.of(in.next())));
    }
    boolean startsWord = false;
    for (skipComments(); !in.atEnd() && !in.at("|") && !in.at(")"); skipComments()) {
      if (in.accept("\\m") || in.accept("[[:<:]]")) {
        startsWord = true;
      } else if (in.accept("\\M") || in.accept("[[:>:]]")) {
        branch = branch.atEndOfWord();
      } else {
        String anchor = anchor();
        RegexPart term = anchor.isEmpty() ? quantified(atom()) : RegexPart.anchor(anchor);
        branch = branch.then(startsWord ? term.atStartOfWord() : term);
        startsWord = false;
      }
    }
    return startsWord ? RegexPart.EMPTY.atStartOfWord() : branch;
  }

  private void skipComments() {
    while (true) {
      if (in.accept("(?#")) {
        in.until(")");
      } else if (flags.skipsSpace() && in.at("#")) {
        while (!in.atEnd() && !in.accept("\n")) {
          in.next();
        }
      } else if (flags.skipsSpace() && Character.isWhitespace(in.peek(0))) {
        in.next();
      } else {
        return;
      }
    }
  }

  /** Empty if none is next. */
  private String anchor() {
    if (in.accept("^")) {
      return flags.anchorsAtNewline() ? "(?m:^)" : "\\A";
    } else if (in.accept("$")) {
      return flags.anchorsAtNewline() ? "(?m:$)" : "\\z";
    }
    int index = in.at("\\") ? "AZyY".indexOf(in.peek(1)) : -1;
    return index >= 0 && in.accept("\\" + in.peek(1)) ? "\\" + "AzbB".charAt(index) : "";
  }

  private RegexPart atom() {
    if (atQuantifier()) {
      throw invalid("a quantifier has nothing to repeat");
    }
    if (in.accept("(")) {
      return group();
    } else if (in.accept("[")) {
      return RegexPart.set(brackets.read());
    } else if (in.accept(".")) {
      return RegexPart.set(flags.stopsAtNewline() ? "." : "(?s:.)");
    }
    String shorthand = brackets.shorthand();
    return RegexPart.set(
        shorthand.isEmpty()
            ? brackets.of(in.accept("\\") ? in.escaped() : in.next())
            : "[" + shorthand + "]");
  }

  private RegexPart group() {
    if (in.at("?=") || in.at("?!") || in.at("?<=") || in.at("?<!")) {
      throw Refusal.unsupported("A lookahead or lookbehind in a regular expression");
    }
    if (++depth > MAX_DEPTH) {
      throw invalid("its parentheses nest over " + MAX_DEPTH + " deep");
    }
    boolean captures = !in.accept("?:");
    RegexPart inner = alternatives();
    if (!in.accept(")")) {
      throw invalid("its parentheses are not balanced");
    }
    depth--;
    return inner.grouped(captures);
  }

  private boolean atQuantifier() {
    return "*+?".indexOf(in.peek(0)) >= 0 || (in.at("{") && Character.isDigit(in.peek(1)));
  }

  private RegexPart quantified(RegexPart atom) {
    skipComments();
    if (!atQuantifier()) {
      return atom;
    }
    if (!in.accept("{")) {
      int mark = in.next();
      return atom.repeated(mark == '+' ? 1 : 0, mark == '?' ? 1 : UNBOUNDED, in.accept("?"));
    }
    int least = count();
    boolean fixed = !in.accept(",");
    int most = fixed ? least : in.atDigit(10) ? count() : UNBOUNDED;
    if (!in.accept("}") || most < least) {
      throw invalid("a count of repetitions is malformed");
    }
    boolean lazy = in.accept("?");
    return fixed ? atom.times(least) : atom.repeated(least, most, lazy);
  }

  private int count() {
    int count = in.number(10, 0, Integer.MAX_VALUE);
    if (count > MAX_COUNT) {
      throw invalid("a count of repetitions is over " + MAX_COUNT);
    }
    return count;
  }
}
