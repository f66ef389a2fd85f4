package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Typing.call;

import dev.tacitdb.planner.syntax.TypeName;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions and operators of text, by name, but for those that take patterns. */
final class TextFunctions {
  private TextFunctions() {}

  /** Null for any other function. */
  static @Nullable Expr bind(Arguments in) {
    return switch (in.signature()) {
      case "length/1", "char_length/1", "character_length/1" -> Texts.length(in.text(0));
      case "bit_length/1" -> bitLength(Typing.convert(in.text(0), SqlType.TEXT));
      case "position/2" -> call(Operator.STRPOS, SqlType.INTEGER, in.text(1), in.text(0));
      case "starts_with/2", "^@/2" -> Texts.startsWith(in.text(0), in.text(1));
      case "btrim/1" -> Texts.of(Operator.LTRIM, Texts.of(Operator.RTRIM, in.text(0)));
      case "btrim/2" ->
          Texts.of(Operator.LTRIM, Texts.of(Operator.RTRIM, in.text(0), in.text(1)), in.text(1));
      case "||/2" -> concatenate(in);
      case "left/2" -> Texts.left(in.text(0), in.integer(1));
      case "right/2" -> Texts.right(in.text(0), in.integer(1));
      case "substr/2", "substring/2" -> Texts.of(Operator.SUBSTRING, in.text(0), in.integer(1));
      case "substr/3", "substring/3" -> Texts.substring(in.text(0), in.integer(1), in.integer(2));
      case "overlay/3" ->
          Texts.overlay(in.text(0), in.text(1), in.integer(2), Texts.length(in.text(1)));
      case "overlay/4" -> Texts.overlay(in.text(0), in.text(1), in.integer(2), in.integer(3));
      case "bounded lpad/3", "bounded lpad/4" -> padded(true, in);
      case "bounded rpad/3", "bounded rpad/4" -> padded(false, in);
      case "bounded replace/4" -> new Expr.Call(Operator.BOUNDED_REPLACE, in.texts(), SqlType.TEXT);
      case "replace again/4" -> new Expr.Call(Operator.REPLACE_AGAIN, in.texts(), SqlType.TEXT);
      case "bounded repeat/3" ->
          Texts.of(Operator.BOUNDED_REPEAT, in.text(0), in.integer(1), in.text(2));
      case "quote_literal/1", "quote_nullable/1" -> Texts.of(in.operator(), in.asText(0));
      case "to_hex/1" -> toHex(in.number(0, SqlType.INTEGER));
      case "to_char/2" -> Texts.of(Operator.NUMERIC_TO_CHAR, in.number(0), in.text(1));
      case "to_number/2" ->
          call(Operator.TO_NUMBER, TypeName.DEFAULT_NUMERIC, in.text(0), in.text(1));
      case "md5/1" ->
          Texts.of(Operator.MD5, in.any(0).type().kind().isText() ? in.text(0) : in.bytes(0));
      default -> variadic(in);
    };
  }

  private static @Nullable Expr variadic(Arguments in) {
    if (in.function().equals("row key")) {
      return RowKey.of(in);
    }
    if (in.function().equals("concat") && in.size() > 0) {
      return Texts.joined(new Expr.Null(SqlType.TEXT), shown(in, 0));
    }
    if (in.function().equals("concat_ws") && in.size() > 1) {
      Expr separator = Typing.convert(in.text(0), SqlType.TEXT);
      return Comparisons.choose(
          Comparisons.isNull(separator),
          new Expr.Null(SqlType.TEXT),
          Texts.joined(separator, shown(in, 1)));
    }
    return in.function().equals("format") && in.size() > 0
        ? new Expr.Call(Operator.FORMAT, shown(in, 0), SqlType.TEXT)
        : null;
  }

  private static List<Expr> shown(Arguments in, int first) {
    return IntStream.range(first, in.size()).mapToObj(in::shown).toList();
  }

  /** One side may have any type. */
  private static Expr concatenate(Arguments in) {
    if (!in.any(0).type().kind().isText() && !in.any(1).type().kind().isText()) {
      throw Typing.undefined("||", in.any(0), in.any(1));
    }
    return Texts.of(Operator.CONCAT, in.asText(0), in.asText(1));
  }

  private static Expr padded(boolean onLeft, Arguments in) {
    if (in.size() > 3) {
      // The padding is made of the fill, but only its type check tells that it is text.
      in.text(2);
    }
    return Texts.padded(onLeft, in.text(0), in.integer(1), in.text(in.size() - 1));
  }

  private static Expr bitLength(Expr text) {
    Expr bytes = call(Operator.OCTET_LENGTH, SqlType.INTEGER, text);
    return Numbers.apply(Operator.MULTIPLY, bytes, Numbers.integer(Byte.SIZE));
  }

  private static Expr toHex(Expr value) {
    if (!value.type().kind().isInteger()) {
      throw Typing.undefined("to_hex", value);
    }
    return Texts.of(Operator.TO_HEX, value);
  }
}
