package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Numbers.integer;
import static dev.tacitdb.planner.binding.Typing.call;
import static dev.tacitdb.planner.binding.Typing.convert;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;

/** EXTRACT. Its result is a DECIMAL, as in PostgreSQL, so dividing it does not truncate. */
final class DateParts {
  private static final SqlType WHOLE = SqlType.decimal(9, 0);

  private DateParts() {}

  static Expr extract(String field, Expr source) {
    if (!Types.isDatetime(source.type())) {
      throw Typing.undefined("extract", source);
    }
    return switch (field) {
      case "second", "seconds" -> seconds(source, 6, 1_000_000);
      case "millisecond", "milliseconds" -> seconds(source, 3, 1000);
      default -> convert(whole(field, source), WHOLE);
    };
  }

  private static Expr whole(String field, Expr source) {
    return switch (field) {
      case "year", "years" -> part(Operator.YEAR, source);
      case "quarter" -> part(Operator.QUARTER, source);
      case "month", "months" -> part(Operator.MONTH, source);
      case "day", "days" -> part(Operator.DAY, source);
      case "dow" -> part(Operator.DAY_OF_WEEK, source);
      case "doy" -> part(Operator.DAY_OF_YEAR, source);
      case "isodow" ->
          plus(Numbers.apply(Operator.MODULO, plus(whole("dow", source), 6), integer(7)), 1);
      case "decade" -> years(source, 0, 10);
      case "century" -> years(source, 99, 100);
      case "millennium" -> years(source, 999, 1000);
      case "hour", "hours" -> timePart(Operator.HOUR, source);
      case "minute", "minutes" -> timePart(Operator.MINUTE, source);
      case "microsecond", "microseconds" -> timePart(Operator.MICROSECOND, source);
      default -> throw Refusal.unsupported("The field \"" + field + "\"");
    };
  }

  private static Expr years(Expr source, int roundUpBy, int span) {
    return Numbers.apply(Operator.DIVIDE, plus(whole("year", source), roundUpBy), integer(span));
  }

  private static Expr seconds(Expr source, int scale, int microsPerUnit) {
    Expr micros = timePart(Operator.MICROSECOND, source);
    return call(Operator.DIVIDE, SqlType.decimal(9, scale), micros, integer(microsPerUnit));
  }

  private static Expr timePart(Operator operator, Expr source) {
    if (source.type().equals(SqlType.DATE)) {
      throw Refusal.unsupported("The time of a DATE");
    }
    return part(operator, source);
  }

  private static Expr part(Operator operator, Expr source) {
    return call(operator, SqlType.INTEGER, source);
  }

  private static Expr plus(Expr value, int addend) {
    return Numbers.apply(Operator.ADD, value, integer(addend));
  }
}
