package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Typing.call;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import org.jspecify.annotations.Nullable;

/** The operators that take patterns, and the functions whose meaning turns on having one. */
final class PatternFunctions {
  private PatternFunctions() {}

  /** Null for any other function. */
  static @Nullable Expr bind(Arguments in) {
    return switch (in.signature()) {
      case "like/2" -> test(Operator.LIKE, in.text(0), in.text(1));
      case "ilike/2" ->
          test(Operator.LIKE, lowerWithPadding(in.text(0)), Texts.of(Operator.LOWER, in.text(1)));
      case "~/2" -> test(Operator.REGEX_MATCH, in.text(0), in.text(1));
      case "~*/2" -> test(Operator.REGEX_IMATCH, in.text(0), in.text(1));
      case "substring/2", "substring/3" -> substring(in);
      case "regexp_replace/4" ->
          isText(in, 3) ? new Expr.Call(Operator.REGEXP_REPLACE, in.texts(), SqlType.TEXT) : null;
      default -> null;
    };
  }

  private static @Nullable Expr substring(Arguments in) {
    if (!isText(in, 1) || !isText(in, in.size() - 1)) {
      return null;
    }
    Expr pattern =
        in.size() == 2 ? in.text(1) : Texts.of(Operator.SIMILAR_TO_ESCAPE, in.text(1), in.text(2));
    return Texts.of(Operator.REGEX_SUBSTRING, in.text(0), pattern);
  }

  private static Expr lowerWithPadding(Expr text) {
    Expr lower = Texts.of(Operator.LOWER, text);
    return text.type().kind() == SqlType.Kind.CHAR ? Typing.convert(lower, text.type()) : lower;
  }

  private static boolean isText(Arguments in, int index) {
    return in.integerOrText(index).type().kind().isText();
  }

  private static Expr test(Operator operator, Expr text, Expr pattern) {
    return call(operator, SqlType.BOOLEAN, text, pattern);
  }
}
