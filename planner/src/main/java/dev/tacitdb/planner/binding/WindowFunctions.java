package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Comparisons.choose;
import static dev.tacitdb.planner.binding.Comparisons.compare;
import static dev.tacitdb.planner.binding.Comparisons.connect;
import static dev.tacitdb.planner.binding.Comparisons.isNull;
import static dev.tacitdb.planner.binding.Numbers.apply;
import static dev.tacitdb.planner.binding.Numbers.integer;
import static dev.tacitdb.planner.binding.Typing.convert;
import static dev.tacitdb.protocol.plan.Operator.ADD;
import static dev.tacitdb.protocol.plan.Operator.DIVIDE;
import static dev.tacitdb.protocol.plan.Operator.EQUAL;
import static dev.tacitdb.protocol.plan.Operator.GREATER;
import static dev.tacitdb.protocol.plan.Operator.LESS;
import static dev.tacitdb.protocol.plan.Operator.LESS_OR_EQUAL;
import static dev.tacitdb.protocol.plan.Operator.MODULO;
import static dev.tacitdb.protocol.plan.Operator.MULTIPLY;
import static dev.tacitdb.protocol.plan.Operator.SUBTRACT;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.operators.WindowCall.Frame;
import dev.tacitdb.planner.operators.WindowCall.Function;
import dev.tacitdb.planner.shape.Over;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.message.ArgumentFault;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;
import java.util.Locale;

/** Expresses one window function in those that the engine has. */
record WindowFunctions(
    Typing typing, WindowDraft window, String name, List<Operand> arguments, Frame frame) {
  Expr bind() {
    return switch (name) {
      case "row_number", "rank", "dense_rank" -> taking(0, 0).window.ordinal(function());
      case "percent_rank" -> taking(0, 0).percentRank();
      case "cume_dist" -> taking(0, 0).share(rows(Frame.USUAL), rows(Frame.PARTITION));
      case "ntile" -> taking(1, 1).tile();
      case "lag", "lead" -> taking(1, 3).neighbour();
      case "first_value" -> taking(1, 1).valueIn(frame, Function.NTH_VALUE, value());
      case "last_value" -> taking(1, 1).valueIn(frame, Function.LAST_VALUE, value());
      case "nth_value" ->
          taking(2, 2)
              .valueIn(
                  frame,
                  Function.NTH_VALUE,
                  value(),
                  Checks.atLeast(1, integerAt(1), ArgumentFault.NTH_VALUE_ARGUMENT));
      case "percentile_cont", "percentile_disc" ->
          new Percentiles(typing, window)
              .bind(name, arguments.get(0), typing.own(arguments.get(1)));
      case Over.IS_FIRST -> compare(EQUAL, rowNumber(), new Expr.Constant(1, SqlType.BIGINT));
      case Over.IS_KEPT -> isKept(rowNumber());
      case Over.IS_KEPT_WITH_TIES -> isKept(window.ordinal(Function.RANK));
      default ->
          new Aggregates(
                  (fold, values, distinct, type) ->
                      window.call(Function.valueOf(fold.name()), values, frame, type),
                  false)
              .bind(name, arguments.stream().map(typing::own).toList());
    };
  }

  private WindowFunctions taking(int least, int most) {
    if (arguments.size() < least || arguments.size() > most) {
      throw undefined();
    }
    return this;
  }

  private Refusal undefined() {
    return Typing.undefined(name, arguments.stream().map(typing::own).toArray(Expr[]::new));
  }

  private Function function() {
    return Function.valueOf(name.toUpperCase(Locale.ROOT));
  }

  private Expr value() {
    return typing.own(arguments.get(0));
  }

  /** An argument for {@code ?} may well be a Java long. */
  private Expr integerAt(int position) {
    Expr number = typing.meet(arguments.get(position), SqlType.INTEGER);
    if (!number.type().kind().isInteger()) {
      throw undefined();
    }
    return convert(number, SqlType.INTEGER);
  }

  private Expr rowNumber() {
    return window.ordinal(Function.ROW_NUMBER);
  }

  private Expr rows(Frame counted) {
    return window.call(Function.COUNT_ROWS, List.of(), counted, SqlType.BIGINT);
  }

  private Expr valueIn(Frame within, Function function, Expr... operands) {
    return window.call(function, List.of(operands), within, operands[0].type());
  }

  private Expr share(Expr part, Expr whole) {
    return apply(DIVIDE, convert(part, SqlType.DOUBLE), whole);
  }

  private Expr percentRank() {
    Expr others = apply(SUBTRACT, rows(Frame.PARTITION), integer(1));
    Expr before = apply(SUBTRACT, window.ordinal(Function.RANK), integer(1));
    return choose(
        compare(EQUAL, others, integer(0)),
        convert(integer(0), SqlType.DOUBLE),
        share(before, others));
  }

  /**
   * The first tiles each take one row more than the rest. The first row says how many there are.
   */
  private Expr tile() {
    Expr written = integerAt(0);
    Expr first =
        written instanceof Expr.Parameter
            ? written
            : valueIn(Frame.PARTITION, Function.NTH_VALUE, written);
    Expr tiles = Checks.atLeast(1, first, ArgumentFault.NTILE_ARGUMENT);
    Expr before = apply(SUBTRACT, rowNumber(), integer(1));
    Expr small = apply(DIVIDE, rows(Frame.PARTITION), tiles);
    Expr large = apply(ADD, small, integer(1));
    Expr largeTiles = apply(MODULO, rows(Frame.PARTITION), tiles);
    Expr tile =
        choose(
            compare(LESS, before, apply(MULTIPLY, largeTiles, large)),
            apply(DIVIDE, before, large),
            apply(DIVIDE, apply(SUBTRACT, before, largeTiles), small));
    return convert(apply(ADD, tile, integer(1)), SqlType.INTEGER);
  }

  /** The default stands for a row that is missing, and not for a NULL in one that is there. */
  private Expr neighbour() {
    if (arguments.size() == 1) {
      return valueIn(Frame.USUAL, function(), value());
    } else if (arguments.size() == 2) {
      return valueIn(Frame.USUAL, function(), value(), integerAt(1));
    }
    List<Expr> values = typing.unify(List.of(arguments.get(0), arguments.get(2)), name);
    Expr sought = apply(name.equals("lag") ? SUBTRACT : ADD, rowNumber(), integerAt(1));
    Expr missing =
        connect(
            Operator.OR,
            List.of(
                compare(LESS, sought, integer(1)),
                compare(GREATER, sought, rows(Frame.PARTITION))));
    return choose(
        missing, values.get(1), valueIn(Frame.USUAL, function(), values.get(0), integerAt(1)));
  }

  private Expr isKept(Expr place) {
    Expr written = countAt(0, "OFFSET", ArgumentFault.NEGATIVE_OFFSET);
    Expr offset =
        Typing.call(
            Operator.COALESCE, SqlType.BIGINT, written, new Expr.Constant(0, SqlType.BIGINT));
    Expr limit = countAt(1, "LIMIT", ArgumentFault.NEGATIVE_LIMIT);
    Expr within =
        connect(
            Operator.AND,
            List.of(
                compare(GREATER, limit, integer(0)),
                compare(LESS_OR_EQUAL, apply(SUBTRACT, place, offset), limit)));
    return connect(
        Operator.AND,
        List.of(
            compare(GREATER, rowNumber(), offset),
            connect(Operator.OR, List.of(isNull(limit), within))));
  }

  private Expr countAt(int position, String clause, ArgumentFault fault) {
    return Checks.atLeast(0, WindowFrames.count(typing, arguments.get(position), clause), fault);
  }
}
