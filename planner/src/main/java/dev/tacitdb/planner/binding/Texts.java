package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Comparisons.choose;
import static dev.tacitdb.planner.binding.Comparisons.compare;
import static dev.tacitdb.planner.binding.Numbers.apply;
import static dev.tacitdb.planner.binding.Numbers.integer;
import static dev.tacitdb.planner.binding.Typing.call;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.ArrayList;
import java.util.List;

/** Functions of text that are made of others. Their arguments are texts and INTEGERs. */
final class Texts {
  private Texts() {}

  static Expr text(String function, Expr value) {
    if (!value.type().kind().isText()) {
      throw Typing.undefined(function, value);
    }
    return value;
  }

  /** A public text that is not empty, such as the name of a type. */
  static Expr constant(String text) {
    List<Expr> characters =
        text.codePoints().mapToObj(code -> of(Operator.CHR, integer(code))).toList();
    return joined(new Expr.Null(SqlType.TEXT), characters);
  }

  static Expr of(Operator operator, Expr... arguments) {
    return call(operator, SqlType.TEXT, arguments);
  }

  static Expr length(Expr text) {
    return call(Operator.CHAR_LENGTH, SqlType.INTEGER, text);
  }

  static Expr joined(Expr separator, List<Expr> texts) {
    List<Expr> arguments = new ArrayList<>(List.of(separator));
    arguments.addAll(texts);
    return new Expr.Call(Operator.CONCAT_WS, arguments, SqlType.TEXT);
  }

  static Expr substring(Expr text, Expr from, Expr count) {
    return of(Operator.SUBSTRING, text, from, count);
  }

  /** A negative count leaves out that many characters from the other end. */
  static Expr left(Expr text, Expr count) {
    return first(text, choose(isNegative(count), apply(Operator.ADD, length(text), count), count));
  }

  static Expr right(Expr text, Expr count) {
    Expr skipped =
        choose(
            isNegative(count),
            Numbers.unary(Operator.NEGATE, count),
            apply(Operator.SUBTRACT, length(text), count));
    return of(Operator.SUBSTRING, text, apply(Operator.ADD, skipped, integer(1)));
  }

  static Expr startsWith(Expr text, Expr prefix) {
    return compare(Operator.EQUAL, substring(text, integer(1), length(prefix)), prefix);
  }

  static Expr overlay(Expr text, Expr placed, Expr from, Expr count) {
    return of(
        Operator.CONCAT,
        substring(text, integer(1), apply(Operator.SUBTRACT, from, integer(1))),
        placed,
        of(Operator.SUBSTRING, text, apply(Operator.ADD, from, count)));
  }

  /** The padding is as much of the fill as an empty text would need. */
  static Expr padded(boolean onLeft, Expr text, Expr length, Expr padding) {
    Expr kept = first(text, length);
    Expr added = first(padding, apply(Operator.SUBTRACT, length(padding), length(text)));
    return onLeft ? of(Operator.CONCAT, added, kept) : of(Operator.CONCAT, kept, added);
  }

  private static Expr first(Expr text, Expr count) {
    return substring(text, integer(1), choose(isNegative(count), integer(0), count));
  }

  private static Expr isNegative(Expr count) {
    return compare(Operator.LESS, count, integer(0));
  }
}
