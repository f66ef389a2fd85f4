package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Comparisons.choose;
import static dev.tacitdb.planner.binding.Comparisons.compare;
import static dev.tacitdb.planner.binding.Numbers.integer;
import static dev.tacitdb.planner.binding.Typing.call;
import static dev.tacitdb.planner.binding.Typing.convert;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.ArrayList;
import java.util.List;

/** Functions of typed text. */
final class Texts {
  private Texts() {}

  static Expr like(Expr text, Expr pattern) {
    return call(Operator.LIKE, SqlType.BOOLEAN, text("LIKE", text), text("LIKE", pattern));
  }

  static Expr recase(Operator operator, Expr text) {
    return call(operator, SqlType.TEXT, text(operator.name(), text));
  }

  static Expr length(Expr text) {
    return call(Operator.CHAR_LENGTH, SqlType.INTEGER, text("length", text));
  }

  /** One side may have any type. */
  static Expr concatenate(Expr left, Expr right) {
    if (!left.type().kind().isText() && !right.type().kind().isText()) {
      throw Typing.undefined("||", left, right);
    }
    return call(Operator.CONCAT, SqlType.TEXT, asText(left), asText(right));
  }

  static Expr substring(Expr text, List<Expr> bounds) {
    List<Expr> arguments = new ArrayList<>(List.of(text("substring", text)));
    bounds.forEach(bound -> arguments.add(position("substring", bound)));
    return new Expr.Call(Operator.SUBSTRING, arguments, SqlType.TEXT);
  }

  /** A negative count leaves out that many characters from the other end. */
  static Expr left(Expr text, Expr count) {
    Expr end = Numbers.apply(Operator.ADD, length(text), position("left", count));
    Expr kept =
        choose(
            isNegative(count), choose(isNegative(end), integer(0), end), position("left", count));
    return substring(text, List.of(integer(1), kept));
  }

  static Expr right(Expr text, Expr count) {
    Expr skipped =
        choose(
            isNegative(position("right", count)),
            Numbers.unary(Operator.NEGATE, position("right", count)),
            Numbers.apply(Operator.SUBTRACT, length(text), count));
    return substring(text, List.of(Numbers.apply(Operator.ADD, skipped, integer(1))));
  }

  static Expr startsWith(Expr text, Expr prefix) {
    return compare(Operator.EQUAL, substring(text, List.of(integer(1), length(prefix))), prefix);
  }

  private static Expr isNegative(Expr count) {
    return compare(Operator.LESS, count, integer(0));
  }

  private static Expr asText(Expr value) {
    return value.type().kind().isText() ? value : convert(value, SqlType.TEXT);
  }

  private static Expr text(String function, Expr value) {
    if (!value.type().kind().isText()) {
      throw Typing.undefined(function, value);
    }
    return value;
  }

  private static Expr position(String function, Expr value) {
    if (!value.type().equals(SqlType.INTEGER) && !value.type().equals(SqlType.SMALLINT)) {
      throw Typing.undefined(function, value);
    }
    return convert(value, SqlType.INTEGER);
  }
}
