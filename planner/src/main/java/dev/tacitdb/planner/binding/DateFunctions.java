package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Comparisons.choose;
import static dev.tacitdb.planner.binding.Comparisons.compare;
import static dev.tacitdb.planner.binding.Comparisons.connect;
import static dev.tacitdb.planner.binding.Numbers.integer;
import static dev.tacitdb.planner.binding.Typing.call;
import static dev.tacitdb.planner.binding.Typing.convert;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.FieldFunction;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.Ticks;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a function of dates, times or intervals, apart from a {@link FieldFunction}. */
record DateFunctions(Arguments in) {
  /** Null for any other function. */
  static @Nullable Expr bind(Arguments in) {
    return new DateFunctions(in).byName();
  }

  private @Nullable Expr byName() {
    return switch (in.signature()) {
      case "omitted/0" -> integer(0);
      case "age/1" -> age(List.of(today(), in.operand(0)));
      case "age/2" -> age(in.operands());
      case "date_bin/3" -> bin();
      case "isfinite/1" -> compare(Operator.EQUAL, temporal(0), temporal(0));
      case "justify_days/1" -> justified(Operator.JUSTIFY_DAYS);
      case "justify_hours/1" -> justified(Operator.JUSTIFY_HOURS);
      case "justify_interval/1" -> justified(Operator.JUSTIFY_INTERVAL);
      case "make_date/3" -> date();
      case "make_time/3" -> time(0);
      case "make_timestamp/6" -> timestamp();
      case "make_timestamptz/6" -> in.typing().coerce(timestamp(), SqlType.TIMESTAMPTZ);
      case "make_timestamptz/7" ->
          Casts.inZone(timestamp(), SqlType.TIMESTAMPTZ, in.typing().zone(in.operand(6)));
      case "make_interval/7" -> interval();
      case "overlaps/4" -> new Overlaps(in.typing()).bind(in.operands());
      case "timezone/2" -> atTimeZone();
      case "to_timestamp/1" -> Casts.ofTicks(micros(0), SqlType.TIMESTAMPTZ);
      case "to_timestamp/2" -> parsed(SqlType.TIMESTAMPTZ);
      case "to_date/2" -> parsed(SqlType.DATE);
      case "to_char/2" -> formatted();
      default -> null;
    };
  }

  private Expr age(List<Operand> ends) {
    List<Expr> times = timestamps(ends);
    List<Expr> local =
        times.stream().map(time -> in.typing().coerce(time, SqlType.TIMESTAMP)).toList();
    return new Expr.Call(Operator.AGE, local, SqlType.INTERVAL);
  }

  /** All of one type. */
  private List<Expr> timestamps(List<Operand> given) {
    SqlType type = in.typing().own(in.typing().anchor(given), SqlType.TIMESTAMPTZ).type();
    List<Operand> times =
        given.stream()
            .<Operand>map(time -> new Operand.Typed(in.typing().meet(time, type)))
            .toList();
    List<Expr> typed = in.typing().together(times);
    if (!typed.stream().allMatch(time -> Types.isDatetime(time.type()))) {
      throw Typing.undefined(in.function(), typed.toArray(Expr[]::new));
    }
    return typed.stream()
        .map(t -> Types.isZoned(t.type()) ? t : convert(t, SqlType.TIMESTAMP))
        .toList();
  }

  /** A stride that has months or is not positive makes it a time that the cast refuses. */
  private Expr bin() {
    Expr stride = in.as(0, SqlType.INTERVAL);
    Expr length = Casts.ticks(stride);
    List<Expr> times = timestamps(in.operands().subList(1, 3));
    Expr source = Casts.ticks(times.get(0));
    Expr since = Numbers.apply(Operator.SUBTRACT, source, Casts.ticks(times.get(1)));
    Expr ahead = Numbers.apply(Operator.ADD, Numbers.apply(Operator.MODULO, since, length), length);
    Expr start =
        call(
            Operator.SUBTRACT,
            SqlType.BIGINT,
            source,
            Numbers.apply(Operator.MODULO, ahead, length));
    Expr bad =
        connect(
            Operator.OR,
            List.of(
                outside(Intervals.parts(stride).get(0), 0),
                compare(Operator.LESS_OR_EQUAL, length, integer(0))));
    return Casts.ofTicks(
        choose(bad, integer(Long.MAX_VALUE), start), Types.finest(times.get(0).type()));
  }

  private Operand today() {
    return new Operand.Typed(convert(in.typing().now(SqlType.DATE), SqlType.TIMESTAMP));
  }

  private Expr justified(Operator operator) {
    return call(operator, SqlType.INTERVAL, in.as(0, SqlType.INTERVAL));
  }

  private Expr date() {
    return call(Operator.MAKE_DATE, SqlType.DATE, whole(0), whole(1), whole(2));
  }

  /** A field that is out of range makes it a time that the cast refuses. */
  private Expr time(int first) {
    Expr bad =
        connect(
            Operator.OR,
            List.of(
                outside(whole(first), 24),
                outside(whole(first + 1), 59),
                outside(micros(first + 2), Ticks.MINUTE)));
    Expr never = new Expr.Constant(-1, SqlType.BIGINT);
    return Casts.ofTicks(choose(bad, never, microsOfFields(first)), SqlType.TIME);
  }

  private Expr timestamp() {
    Expr midnight = convert(date(), SqlType.TIMESTAMP);
    return call(Operator.ADD, SqlType.TIMESTAMP, midnight, Casts.ticks(time(3)));
  }

  private Expr interval() {
    return Intervals.ofParts(
        List.of(sum(whole(0), 12, whole(1)), sum(whole(2), 7, whole(3)), microsOfFields(4)));
  }

  private Expr atTimeZone() {
    Expr time = in.typing().own(in.operand(1), SqlType.TIMESTAMPTZ);
    if (time.type().kind() == SqlType.Kind.TIME) {
      throw Refusal.unsupported("TIME WITH TIME ZONE");
    }
    Expr clock = in.typing().zone(in.operand(0));
    return time.type().kind() == SqlType.Kind.TIMESTAMP
        ? Casts.inZone(time, SqlType.TIMESTAMPTZ, clock)
        : Casts.inZone(in.as(1, SqlType.TIMESTAMPTZ), SqlType.TIMESTAMP, clock);
  }

  private Expr parsed(SqlType type) {
    return call(
        Operator.PARSE_TIME,
        type,
        in.as(0, SqlType.TEXT),
        in.as(1, SqlType.TEXT),
        in.typing().zone());
  }

  /** Null for a number, which has its own to_char. */
  private @Nullable Expr formatted() {
    Expr value = in.any(0);
    if (!Types.isTemporal(value.type())) {
      return null;
    }
    Expr time = value.type().equals(SqlType.DATE) ? in.as(0, SqlType.TIMESTAMPTZ) : value;
    Expr template = in.as(1, SqlType.TEXT);
    return Types.isZoned(time.type())
        ? call(Operator.TO_CHAR, SqlType.TEXT, time, template, in.typing().zone())
        : call(Operator.TO_CHAR, SqlType.TEXT, time, template);
  }

  /** From hours, minutes and seconds. */
  private Expr microsOfFields(int first) {
    return sum(sum(whole(first), 60, whole(first + 1)), Ticks.MINUTE, micros(first + 2));
  }

  /** From seconds. */
  private Expr micros(int position) {
    Expr seconds = in.number(position);
    Expr million = integer(Ticks.SECOND);
    return seconds.type().kind().isExact()
        ? call(Operator.MULTIPLY, SqlType.BIGINT, seconds, million)
        : convert(Numbers.apply(Operator.MULTIPLY, seconds, million), SqlType.BIGINT);
  }

  private static Expr sum(Expr count, long unit, Expr rest) {
    Expr product = call(Operator.MULTIPLY, SqlType.BIGINT, count, integer(unit));
    return call(Operator.ADD, SqlType.BIGINT, product, rest);
  }

  private static Expr outside(Expr value, long most) {
    return connect(
        Operator.OR,
        List.of(
            compare(Operator.LESS, value, integer(0)),
            compare(Operator.GREATER, value, integer(most))));
  }

  private Expr temporal(int position) {
    Expr value = in.typing().own(in.operand(position), SqlType.TIMESTAMPTZ);
    if (!Types.isTemporal(value.type())) {
      throw Typing.undefined(in.function(), value);
    }
    return value;
  }

  private Expr whole(int position) {
    return in.as(position, SqlType.INTEGER);
  }
}
