package dev.tacitdb.planner.evaluate;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.pattern.Regex;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a function of regular expressions. It compiles a pattern only when that changes. */
final class RegexTwin {
  private List<String> source = List.of();
  private @Nullable Regex compiled;

  private RegexTwin() {}

  static @Nullable Twin of(Operator operator) {
    var call = new RegexTwin();
    return switch (operator) {
      case REGEX_MATCH -> o -> call.regex(o, "").in(o.padded(0), 1, o::checkNotCanceled).next();
      case REGEX_IMATCH -> o -> call.regex(o, "i").in(o.padded(0), 1, o::checkNotCanceled).next();
      case REGEX_SUBSTRING -> call::substring;
      case REGEXP_LIKE -> o -> call.matches(o, 1, singleFlags(o, 2)).next();
      case REGEXP_COUNT -> call::count;
      case REGEXP_INSTR -> call::position;
      case REGEXP_SUBSTR -> call::occurrence;
      case REGEXP_REPLACE -> call::replace;
      default -> null;
    };
  }

  private @Nullable String substring(Operands o) {
    Regex.Matches matches = matches(o, 1, "");
    return matches.next() ? matches.group(Math.min(regex(o, "").groups(), 1)) : null;
  }

  private int count(Operands o) {
    Regex.Matches matches = matches(o, atLeast(1, o, 2, "start"), singleFlags(o, 3));
    int count = 0;
    while (matches.next()) {
      count++;
    }
    return count;
  }

  private int position(Operands o) {
    int end = atLeast(0, o, 4, "endoption");
    if (end > 1) {
      throw invalid("The endoption of regexp_instr is 0 or 1");
    }
    int group = group(o, 6, singleFlags(o, 5));
    Regex.Matches matches = matches(o, atLeast(1, o, 2, "start"), singleFlags(o, 5));
    return matches.advance(atLeast(1, o, 3, "n")) ? matches.position(group, end == 1) : 0;
  }

  private @Nullable String occurrence(Operands o) {
    int group = group(o, 5, singleFlags(o, 4));
    Regex.Matches matches = matches(o, atLeast(1, o, 2, "start"), singleFlags(o, 4));
    return matches.advance(atLeast(1, o, 3, "n")) ? matches.group(group) : null;
  }

  private String replace(Operands o) {
    boolean onlyFlags = o.size() == 4 && o.type(3).kind().isText();
    String flags = flags(o, onlyFlags ? 3 : 5);
    int start = onlyFlags ? 1 : atLeast(1, o, 3, "start");
    int number = o.size() > 4 ? atLeast(0, o, 4, "n") : flags.contains("g") ? 0 : 1;
    return matches(o, start, flags).replace(o.text(2), number);
  }

  /** With no groups, the first is the whole match. */
  private int group(Operands o, int index, String flags) {
    int group = atLeast(0, o, index, "subexpr");
    return group == 1 && regex(o, flags).groups() == 0 ? 0 : group;
  }

  private Regex.Matches matches(Operands o, int start, String flags) {
    return regex(o, flags).in(o.text(0), start, o::checkNotCanceled);
  }

  private Regex regex(Operands o, String flags) {
    List<String> wanted = List.of(o.text(1), flags);
    if (compiled == null || !wanted.equals(source)) {
      compiled = new Regex(o.text(1), flags);
      source = wanted;
    }
    return compiled;
  }

  /** The least value is also the default. */
  private static int atLeast(int least, Operands o, int index, String name) {
    int value = index < o.size() ? (int) o.integer(index) : least;
    if (value < least) {
      throw invalid("The argument \"" + name + "\" cannot be less than " + least);
    }
    return value;
  }

  private static String flags(Operands o, int index) {
    return index < o.size() ? o.text(index) : "";
  }

  private static String singleFlags(Operands o, int index) {
    if (flags(o, index).contains("g")) {
      throw invalid("Only regexp_replace has the option \"g\"");
    }
    return flags(o, index);
  }

  private static Refusal invalid(String message) {
    return new Refusal(SqlState.INVALID_PARAMETER_VALUE, message);
  }
}
