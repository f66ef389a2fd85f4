package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Typing.call;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** LIKE, SIMILAR TO and the functions of regular expressions, by name. */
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
      case "like_escape/2", "similar_to_escape/1", "similar_to_escape/2" ->
          new Expr.Call(in.operator(), in.texts(), SqlType.TEXT);
      case "substring/2", "substring/3" -> substring(in);
      default -> regexp(in);
    };
  }

  private static @Nullable Expr regexp(Arguments in) {
    return switch (in.function()) {
      case "regexp_like" -> typed(in, SqlType.BOOLEAN, 2, "ttt");
      case "regexp_count" -> typed(in, SqlType.INTEGER, 2, "ttit");
      case "regexp_instr" -> typed(in, SqlType.INTEGER, 2, "ttiiiti");
      case "regexp_substr" -> typed(in, SqlType.TEXT, 2, "ttiiti");
      case "regexp_replace" ->
          typed(in, SqlType.TEXT, 3, in.size() == 4 && isText(in, 3) ? "tttt" : "tttiit");
      default -> null;
    };
  }

  /** The parameters have a letter each, for text or an integer. */
  private static @Nullable Expr typed(Arguments in, SqlType result, int least, String parameters) {
    if (in.size() < least || in.size() > parameters.length()) {
      return null;
    }
    List<Expr> arguments = new ArrayList<>();
    for (int i = 0; i < in.size(); i++) {
      arguments.add(parameters.charAt(i) == 't' ? in.text(i) : in.integer(i));
    }
    return new Expr.Call(in.operator(), arguments, result);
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
