package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** The operands of one call, each typed as the function asks for it. */
record Arguments(Typing typing, String function, List<Operand> operands) {
  /** The name and the number of operands, such as {@code lpad/3}. */
  String signature() {
    return function + "/" + size();
  }

  /** The one with the function's name. */
  Operator operator() {
    return Operator.valueOf(function.toUpperCase(Locale.ROOT));
  }

  int size() {
    return operands.size();
  }

  Operand operand(int index) {
    return operands.get(index);
  }

  /** In that type, to which only a cast that loses nothing may lead. */
  Expr as(int index, SqlType type) {
    Expr value = typing.meet(operand(index), type);
    if (!Types.common(value.type(), type).equals(Optional.of(type))) {
      throw Typing.undefined(function, value);
    }
    return typing.coerce(value, type);
  }

  Expr any(int index) {
    return typing.own(operand(index));
  }

  Expr text(int index) {
    return Texts.text(function, any(index));
  }

  List<Expr> texts() {
    return IntStream.range(0, size()).mapToObj(this::text).toList();
  }

  /** Any value, cast to text if it is none. */
  Expr asText(int index) {
    Expr value = any(index);
    return value.type().kind().isText() ? value : typing.coerce(value, SqlType.TEXT);
  }

  /** As a result would show it, which for a boolean is shorter than its cast. */
  Expr shown(int index) {
    return any(index).type().equals(SqlType.BOOLEAN)
        ? Texts.substring(asText(index), Numbers.integer(1), Numbers.integer(1))
        : asText(index);
  }

  Expr bytes(int index) {
    return as(index, SqlType.BYTEA);
  }

  Expr integer(int index) {
    return asInteger(typing.meet(operand(index), SqlType.INTEGER));
  }

  /** Where a function has a form for each. A string is text. */
  Expr integerOrText(int index) {
    Expr value = typing.meetUnlessString(operand(index), SqlType.INTEGER);
    return value.type().kind().isText() ? value : asInteger(value);
  }

  Expr number(int index) {
    return number(index, SqlType.DOUBLE);
  }

  Expr number(int index, SqlType ifUntyped) {
    return Numbers.number(function, typing.own(operand(index), ifUntyped));
  }

  /** For a function that takes no floats. */
  Expr exact(int index) {
    return number(index, Types.decimal(1, 0));
  }

  private Expr asInteger(Expr value) {
    if (!value.type().equals(SqlType.INTEGER) && !value.type().equals(SqlType.SMALLINT)) {
      throw Typing.undefined(function, value);
    }
    return Typing.convert(value, SqlType.INTEGER);
  }
}
