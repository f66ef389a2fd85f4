package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Numbers.integer;
import static dev.tacitdb.planner.binding.Typing.call;
import static dev.tacitdb.planner.binding.Typing.convert;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.FieldFunction;
import dev.tacitdb.planner.syntax.Words;
import dev.tacitdb.planner.value.TimeUnit;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.SqlType.Kind;
import dev.tacitdb.protocol.Ticks;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** extract, date_part and date_trunc. The first gives a DECIMAL, so dividing it loses nothing. */
record DateParts(Typing typing) {
  private static final Set<String> OTHER_FIELDS =
      Words.of("epoch dow isodow doy isoyear julian timezone timezone_hour timezone_minute");
  private static final long JULIAN_1970 = 2_440_588;
  private static final long YEAR_MICROS = 365 * Ticks.DAY + Ticks.DAY / 4;

  Expr bind(FieldFunction function, List<Operand> operands) {
    Expr source = typing.own(operands.get(0), SqlType.TIMESTAMP);
    if (!Types.isTemporal(source.type())) {
      throw Typing.undefined(function.name(), source);
    }
    String field = function.field();
    TimeUnit unit = TimeUnit.named(field).orElse(null);
    boolean truncates = function.name().equals("date_trunc");
    if (unit == null && (truncates || !OTHER_FIELDS.contains(field))) {
      throw new Refusal(
          SqlState.INVALID_PARAMETER_VALUE, function.name() + " has no field \"" + field + "\"");
    }
    boolean exact = function.name().equals("extract");
    Expr result;
    if (unit != null && truncates) {
      result = truncate(unit, source, operands.subList(1, operands.size()));
    } else {
      boolean widens = !exact && source.type().kind() == Kind.DATE;
      Expr time = widens ? convert(source, SqlType.TIMESTAMP) : source;
      result = unit == null ? other(field, time) : part(unit, time);
    }
    if (result == null) {
      throw Refusal.unsupported("The field \"" + field + "\" of " + source.type());
    }
    SqlType type = result.type();
    SqlType decimal = Types.decimal(Types.wholeDigits(type), type.scale());
    return truncates ? result : convert(result, exact ? decimal : SqlType.DOUBLE);
  }

  @SuppressWarnings("EnumOrdinal") // The engine knows the units by their ordinals.
  private @Nullable Expr truncate(TimeUnit unit, Expr source, List<Operand> zone) {
    Expr which = integer(unit.ordinal());
    Kind kind = source.type().kind();
    if (kind == Kind.TIMESTAMP && zone.isEmpty()) {
      return call(Operator.TRUNCATE_TIME, SqlType.TIMESTAMP, source, which);
    }
    if (Types.isDatetime(source.type())) {
      Expr clock = zone.isEmpty() ? typing.zone() : typing.zone(zone.get(0));
      Expr instant = typing.coerce(source, SqlType.TIMESTAMPTZ);
      return call(Operator.TRUNCATE_TIME, SqlType.TIMESTAMPTZ, instant, which, clock);
    }
    return unit == TimeUnit.WEEK || !zone.isEmpty()
        ? null
        : call(Operator.TRUNCATE_TIME, SqlType.INTERVAL, convert(source, SqlType.INTERVAL), which);
  }

  private @Nullable Expr part(TimeUnit unit, Expr source) {
    if (Intervals.is(source)) {
      return ofInterval(unit, Intervals.parts(source));
    }
    boolean ofDay = unit.compareTo(TimeUnit.DAY) < 0;
    if (source.type().kind() == (ofDay ? Kind.DATE : Kind.TIME)) {
      return null;
    }
    Expr local = local(source);
    return switch (unit) {
      case MICROSECOND, MILLISECOND, SECOND -> seconds(field(Operator.MICROSECOND, local), unit);
      case MINUTE -> field(Operator.MINUTE, local);
      case HOUR -> field(Operator.HOUR, local);
      case DAY -> field(Operator.DAY, local);
      case WEEK -> field(Operator.WEEK, local);
      case MONTH -> field(Operator.MONTH, local);
      case QUARTER -> field(Operator.QUARTER, local);
      case YEAR -> field(Operator.YEAR, local);
      case DECADE -> over(field(Operator.YEAR, local), 10);
      case CENTURY -> over(plus(field(Operator.YEAR, local), 99), 100);
      case MILLENNIUM -> over(plus(field(Operator.YEAR, local), 999), 1000);
    };
  }

  private static @Nullable Expr ofInterval(TimeUnit unit, List<Expr> parts) {
    Expr months = parts.get(0);
    Expr micros = parts.get(2);
    return switch (unit) {
      case MICROSECOND, MILLISECOND, SECOND -> seconds(modulo(micros, Ticks.MINUTE), unit);
      case MINUTE -> modulo(over(micros, Ticks.MINUTE), 60);
      case HOUR -> over(micros, Ticks.HOUR);
      case DAY -> parts.get(1);
      case WEEK -> null;
      case MONTH -> modulo(months, 12);
      case QUARTER -> plus(over(modulo(months, 12), 3), 1);
      case YEAR, DECADE, CENTURY, MILLENNIUM -> over(months, unit.months());
    };
  }

  private @Nullable Expr other(String field, Expr source) {
    if (field.equals("epoch")) {
      return epoch(source);
    }
    boolean ofZone = field.startsWith("timezone");
    if (ofZone ? !Types.isZoned(source.type()) : !Types.isDatetime(source.type())) {
      return null;
    }
    Expr local = local(source);
    return switch (field) {
      case "dow" -> field(Operator.DAY_OF_WEEK, local);
      case "isodow" -> plus(modulo(plus(field(Operator.DAY_OF_WEEK, local), 6), 7), 1);
      case "doy" -> field(Operator.DAY_OF_YEAR, local);
      case "isoyear" -> field(Operator.ISO_YEAR, local);
      case "julian" -> plus(days(local), JULIAN_1970);
      case "timezone" -> over(offset(source, local), Ticks.SECOND);
      case "timezone_hour" -> over(offset(source, local), Ticks.HOUR);
      default -> modulo(over(offset(source, local), Ticks.MINUTE), 60);
    };
  }

  /** An interval's whole years have 365.25 days here, where its length gives them 360. */
  private static Expr epoch(Expr source) {
    Expr ticks = Casts.ticks(source);
    if (source.type().kind() == Kind.DATE) {
      return Numbers.apply(Operator.MULTIPLY, ticks, integer(Ticks.DAY / Ticks.SECOND));
    }
    if (Intervals.is(source)) {
      Expr years = convert(over(Intervals.parts(source).get(0), 12), SqlType.decimal(9, 0));
      Expr extra = Numbers.apply(Operator.MULTIPLY, years, integer(YEAR_MICROS - 360 * Ticks.DAY));
      ticks = Numbers.apply(Operator.ADD, ticks, extra);
    }
    SqlType seconds = SqlType.decimal(Intervals.is(source) ? 28 : 18, SqlType.SECOND_PLACES);
    return call(Operator.DIVIDE, seconds, ticks, integer(Ticks.SECOND));
  }

  private static Expr days(Expr local) {
    Expr ticks = Casts.ticks(local);
    return local.type().kind() == Kind.DATE
        ? ticks
        : call(Operator.DIVIDE, SqlType.decimal(28, 20), ticks, integer(Ticks.DAY));
  }

  private Expr local(Expr source) {
    return Types.isZoned(source.type()) ? typing.coerce(source, SqlType.TIMESTAMP) : source;
  }

  private static Expr offset(Expr instant, Expr local) {
    return Numbers.apply(Operator.SUBTRACT, Casts.ticks(local), Casts.ticks(instant));
  }

  private static Expr seconds(Expr micros, TimeUnit unit) {
    SqlType type = SqlType.decimal(9, (int) Math.log10((double) unit.micros()));
    return call(Operator.DIVIDE, type, micros, integer(unit.micros()));
  }

  private static Expr field(Operator operator, Expr source) {
    return call(operator, SqlType.INTEGER, source);
  }

  private static Expr plus(Expr value, long addend) {
    return Numbers.apply(Operator.ADD, value, integer(addend));
  }

  private static Expr over(Expr value, long divisor) {
    return Numbers.apply(Operator.DIVIDE, value, integer(divisor));
  }

  private static Expr modulo(Expr value, long divisor) {
    return Numbers.apply(Operator.MODULO, value, integer(divisor));
  }
}
