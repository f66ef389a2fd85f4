package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.binding.Parameter.Rule;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.Environment;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.planner.syntax.TypeName;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.planner.value.ValueTypes;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives operands their types from context, and casts between types. */
final class Typing {
  private final List<@Nullable Object> secrets = new ArrayList<>();

  /** The slot whose secret is the session's environment. */
  private final int clock;

  /** A secret used twice in one way is one parameter, so that equal subplans stay equal. */
  private final Map<Parameter, Integer> parameters = new LinkedHashMap<>();

  Typing(Shape shape, List<@Nullable Object> arguments) {
    shape.secrets().forEach(secret -> secrets.add(secret.value(arguments)));
    clock = shape.clock();
  }

  List<Parameter> parameters() {
    return List.copyOf(parameters.keySet());
  }

  /** In its own type. A string or a NULL is text. */
  Expr own(Operand operand) {
    return own(operand, SqlType.TEXT);
  }

  Expr own(Operand operand, SqlType ifUntyped) {
    return resolve(operand, Rule.OWN, ifUntyped);
  }

  /** In the type of something that it is combined with, as far as that loses nothing. */
  Expr meet(Operand operand, SqlType context) {
    return resolve(operand, Rule.MEET, context);
  }

  Expr meetUnlessString(Operand operand, SqlType context) {
    return resolve(operand, Rule.MEET_UNLESS_STRING, context);
  }

  /** The caller must go on to give a secret a type, so that a cached plan notices any change. */
  boolean has(Operand operand, SqlType.Kind kind) {
    SqlType type =
        operand instanceof Operand.Slot slot
            ? Rule.OWN.type(secrets.get(slot.index()), SqlType.TEXT)
            : operand instanceof Operand.Typed typed ? typed.expr().type() : SqlType.TEXT;
    return type.kind() == kind;
  }

  /** The operand from which the others take their types. */
  Operand anchor(List<Operand> operands) {
    return operands.stream().min(Comparator.comparingInt(this::weakness)).orElseThrow();
  }

  /** Each in the context of the others. Their types may still differ. */
  List<Expr> together(List<Operand> operands) {
    Operand anchor = anchor(operands);
    Expr anchored = own(anchor);
    SqlType context = anchored.type();
    for (Operand operand : operands) {
      if (operand instanceof Operand.Typed typed) {
        context = Types.common(context, typed.expr().type()).orElse(context);
      }
    }
    List<Expr> result = new ArrayList<>();
    for (Operand operand : operands) {
      result.add(operand.equals(anchor) ? anchored : meet(operand, context));
    }
    if (result.stream().anyMatch(value -> Types.isZoned(value.type()))) {
      result.replaceAll(
          v ->
              Types.isDatetime(v.type()) && !Types.isZoned(v.type())
                  ? coerce(v, SqlType.TIMESTAMPTZ)
                  : v);
    }
    return result;
  }

  /** All in one type, as the results of a CASE or a column of a UNION are. */
  List<Expr> unify(List<Operand> operands, String construct) {
    List<Expr> values = together(operands);
    SqlType common =
        values.stream().map(Expr::type).reduce((a, b) -> common(a, b, construct)).orElseThrow();
    return values.stream().map(value -> convert(value, common)).toList();
  }

  Expr condition(Operand operand) {
    Expr condition = meet(operand, SqlType.BOOLEAN);
    if (!condition.type().equals(SqlType.BOOLEAN)) {
      throw new Refusal(
          SqlState.DATATYPE_MISMATCH, "A condition must be a BOOLEAN, not " + condition.type());
    }
    return condition;
  }

  /** The start of the transaction. */
  Expr now(SqlType type) {
    return resolve(new Operand.Slot(clock, false), Rule.CAST, type);
  }

  /** The session's time zone, as a CLOCK. */
  Expr.Parameter zone() {
    return (Expr.Parameter) now(SqlType.CLOCK);
  }

  /** The time zone that a name or an interval stands for. */
  Expr zone(Operand name) {
    boolean known = name instanceof Operand.Typed typed && typed.expr() instanceof Expr.Parameter;
    Expr value =
        resolve(known ? slotOf(((Operand.Typed) name).expr()) : name, Rule.CAST, SqlType.CLOCK);
    if (value.type().equals(SqlType.CLOCK)) {
      return value;
    }
    if (!value.type().kind().isText() && !Intervals.is(value)) {
      throw undefined("timezone", value);
    }
    return call(Operator.TEXT_CAST, SqlType.CLOCK, value);
  }

  Expr assign(Operand operand, Catalog.Column column) {
    Expr value = resolve(operand, Rule.ASSIGN, column.type());
    if (!Types.isAssignable(value.type(), column.type())) {
      throw new Refusal(
          SqlState.DATATYPE_MISMATCH,
          "Column \"%s\" is %s, but its value is %s. Add a cast"
              .formatted(column.name(), column.type(), value.type()));
    }
    SqlType type = column.type();
    if (Casts.needsZone(value.type(), type) || Casts.needsDriver(value.type(), type)) {
      value = coerce(value, type.kind().isText() ? SqlType.TEXT : type);
    }
    return value.type().equals(type) ? value : call(Operator.ASSIGN, type, value);
  }

  Expr cast(Operand operand, SqlType type) {
    if (type.equals(TypeName.ANY_NUMERIC)) {
      Expr value = own(operand, Types.decimal(SqlType.MAX_DECIMAL_DIGITS, 0));
      SqlType from = value.type();
      return from.kind().isExact()
          ? convert(value, Types.decimal(Types.wholeDigits(from), from.scale()))
          : cast(new Operand.Typed(value), TypeName.DEFAULT_NUMERIC);
    }
    Expr value = resolve(operand, Rule.CAST, type);
    if (!Types.isCastable(value.type(), type)) {
      throw new Refusal(SqlState.CANNOT_COERCE, value.type() + " cannot be cast to " + type);
    }
    return coerce(value, type);
  }

  /** As {@link #convert}, but also to or from a TIMESTAMPTZ, which needs the session's zone. */
  Expr coerce(Expr value, SqlType type) {
    if (value instanceof Expr.Null || !Casts.needsZone(value.type(), type)) {
      return convert(value, type);
    }
    boolean isNow =
        value instanceof Expr.Parameter
            && value.type().equals(SqlType.TIMESTAMPTZ)
            && slotOf(value).index() == clock;
    return isNow && !type.kind().isText() ? now(type) : Casts.inZone(value, type, zone());
  }

  static Expr convert(Expr value, SqlType type) {
    if (value instanceof Expr.Null) {
      return new Expr.Null(type);
    }
    if (value.type().equals(type)) {
      return value;
    }
    if (Casts.needsZone(value.type(), type)) {
      throw Refusal.unsupported("An implicit cast from " + value.type() + " to " + type + " here");
    }
    return call(
        Casts.needsDriver(value.type(), type) ? Operator.TEXT_CAST : Operator.CAST, type, value);
  }

  static Expr call(Operator operator, SqlType type, Expr... arguments) {
    return new Expr.Call(operator, List.of(arguments), type);
  }

  static SqlType common(SqlType a, SqlType b, String construct) {
    return Types.common(a, b)
        .orElseThrow(
            () ->
                new Refusal(
                    SqlState.DATATYPE_MISMATCH,
                    construct + " cannot combine " + a + " and " + b + ". Add a cast"));
  }

  static Refusal undefined(String function, Expr... arguments) {
    List<SqlType> types = List.of(arguments).stream().map(Expr::type).toList();
    return new Refusal(
        SqlState.UNDEFINED_FUNCTION,
        "There is no \"" + function + "\" that takes " + types + ". Add a cast");
  }

  private Expr resolve(Operand operand, Rule rule, SqlType context) {
    if (operand instanceof Operand.Typed typed) {
      return typed.expr();
    }
    if (operand instanceof Operand.Slot slot) {
      SqlType type = rule.type(secrets.get(slot.index()), context);
      var parameter =
          new Parameter(
              slot, rule, context, type, (Environment) Objects.requireNonNull(secrets.get(clock)));
      int index = parameters.computeIfAbsent(parameter, added -> parameters.size());
      return new Expr.Parameter(index, type, slot.nullable());
    }
    if (operand instanceof Operand.Null) {
      return new Expr.Null(context);
    }
    throw new Refusal(
        SqlState.SYNTAX_ERROR, "DEFAULT can only be the whole value of a stored column");
  }

  private Operand.Slot slotOf(Expr parameter) {
    return parameters().get(((Expr.Parameter) parameter).index()).slot();
  }

  /** A secret that may be NULL comes after those that cannot, so that it gets a context. */
  private int weakness(Operand operand) {
    if (operand instanceof Operand.Slot slot) {
      return !ValueTypes.isTyped(secrets.get(slot.index())) ? 3 : slot.nullable() ? 2 : 1;
    }
    return operand instanceof Operand.Typed ? 0 : 4;
  }
}
