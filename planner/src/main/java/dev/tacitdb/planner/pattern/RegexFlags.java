package dev.tacitdb.planner.pattern;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;

/** PostgreSQL's options for a regular expression. Of two that conflict, the later counts. */
record RegexFlags(String letters) {
  RegexFlags {
    for (int letter : letters.codePoints().toArray()) {
      if (letter == 'b' || letter == 'e') {
        throw Refusal.unsupported("A basic or extended regular expression");
      }
      if ("cgimnpqstwx".indexOf(letter) < 0) {
        throw new Refusal(
            SqlState.INVALID_PARAMETER_VALUE,
            "A regular expression has no option \"" + Character.toString(letter) + "\"");
      }
    }
  }

  boolean ignoresCase() {
    return last("ci") == 'i';
  }

  boolean isLiteral() {
    return last("q") == 'q';
  }

  boolean skipsSpace() {
    return last("tx") == 'x';
  }

  /** Whether a dot and a negated bracket fail to match one. */
  boolean stopsAtNewline() {
    return "mnp".indexOf(last("mnpsw")) >= 0;
  }

  boolean anchorsAtNewline() {
    return "mnw".indexOf(last("mnpsw")) >= 0;
  }

  private char last(String rivals) {
    int last = rivals.chars().map(letters::lastIndexOf).max().orElseThrow();
    return last < 0 ? ' ' : letters.charAt(last);
  }
}
