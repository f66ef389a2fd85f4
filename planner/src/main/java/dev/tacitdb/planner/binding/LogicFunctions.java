package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Comparisons.choose;
import static dev.tacitdb.planner.binding.Comparisons.compare;
import static dev.tacitdb.planner.binding.Comparisons.isNull;
import static dev.tacitdb.planner.binding.Comparisons.isTrue;
import static dev.tacitdb.planner.binding.Comparisons.not;
import static dev.tacitdb.planner.binding.Typing.call;

import dev.tacitdb.planner.relational.Terms;
import dev.tacitdb.planner.value.TypeNames;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Comparisons, tests and choices, by name. They take operands of any type. */
record LogicFunctions(Typing typing) {
  private static final Expr NO_ROWS = new Expr.Constant(0, SqlType.BIGINT);

  /** Null for any other function. */
  static @Nullable Expr bind(Arguments in) {
    String name = in.function();
    List<Operand> operands = in.operands();
    if (operands.isEmpty()) {
      return name.equals("true") ? Expr.TRUE : null;
    }
    var logic = new LogicFunctions(in.typing());
    Expr result =
        switch (operands.size()) {
          case 1 -> logic.unary(name, operands.get(0));
          case 2 -> logic.binary(name, operands.get(0), operands.get(1));
          default -> null;
        };
    return result != null ? result : logic.variadic(name, operands);
  }

  private @Nullable Expr unary(String name, Operand a) {
    return switch (name) {
      case "pg_typeof" -> Texts.constant(TypeNames.standard(typing.own(a).type()));
      case "condition" -> typing.condition(a);
      case "not" -> not(typing.condition(a));
      case "is null" -> isNull(typing.own(a));
      case "is not null" -> not(isNull(typing.own(a)));
      case "is unknown" -> isNull(typing.condition(a));
      case "is not unknown" -> not(isNull(typing.condition(a)));
      case "is true" -> isTrue(typing.condition(a));
      case "is not true" -> not(isTrue(typing.condition(a)));
      case "is false" -> isTrue(not(typing.condition(a)));
      case "is not false" -> not(isTrue(not(typing.condition(a))));
      case "is positive" -> isTrue(compare(Operator.GREATER, typing.own(a), NO_ROWS));
      case "counted" -> call(Operator.COALESCE, SqlType.BIGINT, typing.own(a), NO_ROWS);
      default -> null;
    };
  }

  private @Nullable Expr binary(String name, Operand a, Operand b) {
    return switch (name) {
      case "=" -> comparison(Operator.EQUAL, a, b);
      case Terms.EQUALS_KEY -> {
        List<Expr> sides = typing.together(List.of(a, b));
        MergedValues.checkKey(sides.get(0).type(), sides.get(1).type());
        yield comparison(Operator.EQUAL, a, b);
      }
      case Terms.SHARES_RESULT -> {
        MergedValues.checkOuter(typing.own(b).type());
        yield comparison(Operator.NOT_DISTINCT, a, b);
      }
      case "= listed" -> equalsListed(typing.together(List.of(a, b)));
      case "<>" -> comparison(Operator.NOT_EQUAL, a, b);
      case "<" -> comparison(Operator.LESS, a, b);
      case "<=" -> comparison(Operator.LESS_OR_EQUAL, a, b);
      case ">" -> comparison(Operator.GREATER, a, b);
      case ">=" -> comparison(Operator.GREATER_OR_EQUAL, a, b);
      case "is not distinct from" -> comparison(Operator.NOT_DISTINCT, a, b);
      case "is distinct from" -> not(comparison(Operator.NOT_DISTINCT, a, b));
      case "nullif" -> nullIf(typing.together(List.of(a, b)));
      case "single value" ->
          call(Operator.SINGLE_VALUE, typing.own(a).type(), typing.own(a), typing.own(b));
      default -> null;
    };
  }

  private @Nullable Expr variadic(String name, List<Operand> operands) {
    return switch (name) {
      case "and" -> Comparisons.connect(Operator.AND, conditions(operands));
      case "or" -> Comparisons.connect(Operator.OR, conditions(operands));
      case "case" -> operands.size() % 2 == 1 ? choice(operands) : null;
      case "coalesce" -> coalesce(typing.unify(operands, "COALESCE"));
      case "greatest" -> extreme(Operator.GREATER_OR_EQUAL, typing.unify(operands, "GREATEST"));
      case "least" -> extreme(Operator.LESS_OR_EQUAL, typing.unify(operands, "LEAST"));
      case "num_nulls" -> count(operands, 1, 0);
      case "num_nonnulls" -> count(operands, 0, 1);
      default -> null;
    };
  }

  private Expr comparison(Operator operator, Operand a, Operand b) {
    List<Expr> sides = typing.together(List.of(a, b));
    return compare(operator, sides.get(0), sides.get(1));
  }

  /** PostgreSQL gives a list of constants the type of a REAL that is sought in it. */
  private static Expr equalsListed(List<Expr> sides) {
    Expr item = sides.get(1);
    boolean rounds = sides.get(0).type().equals(SqlType.REAL) && item.type().kind().isExact();
    return compare(
        Operator.EQUAL, sides.get(0), rounds ? Typing.convert(item, SqlType.REAL) : item);
  }

  private Expr choice(List<Operand> operands) {
    List<Operand> branches = new ArrayList<>();
    for (int i = 1; i < operands.size(); i += 2) {
      branches.add(operands.get(i));
    }
    branches.add(operands.get(operands.size() - 1));
    List<Expr> results = typing.unify(branches, "CASE");
    List<Expr> arguments = new ArrayList<>();
    for (int branch = 0; branch < results.size(); branch++) {
      if (branch < results.size() - 1) {
        arguments.add(typing.condition(operands.get(2 * branch)));
      }
      arguments.add(results.get(branch));
    }
    return new Expr.Call(Operator.CASE, arguments, results.get(0).type());
  }

  private Expr count(List<Operand> operands, int ifNull, int otherwise) {
    return operands.stream()
        .map(
            o -> choose(isNull(typing.own(o)), Numbers.integer(ifNull), Numbers.integer(otherwise)))
        .reduce((a, b) -> Numbers.apply(Operator.ADD, a, b))
        .orElseThrow();
  }

  /** The result has the type in which it is compared, so nullif(n, 0.0) divides as a decimal. */
  private static Expr nullIf(List<Expr> pair) {
    Expr value = pair.get(0);
    SqlType.Kind other = pair.get(1).type().kind();
    if (value.type().kind().isExact() && other.isFloat()) {
      value = Typing.convert(value, SqlType.DOUBLE);
    } else if (value.type().kind().isInteger() && other == SqlType.Kind.DECIMAL) {
      value = Typing.convert(value, Types.decimal(Types.wholeDigits(value.type()), 0));
    }
    return choose(compare(Operator.EQUAL, value, pair.get(1)), new Expr.Null(value.type()), value);
  }

  private static Expr coalesce(List<Expr> values) {
    return values.size() == 1
        ? values.get(0)
        : new Expr.Call(Operator.COALESCE, values, values.get(0).type());
  }

  /** Skips NULLs. Each round repeats its operands, so there are as few rounds as can be. */
  private static Expr extreme(Operator wins, List<Expr> values) {
    int half = values.size() / 2;
    if (half == 0) {
      return values.get(0);
    }
    Expr a = extreme(wins, values.subList(0, half));
    Expr b = extreme(wins, values.subList(half, values.size()));
    return choose(Comparisons.connect(Operator.OR, List.of(isNull(b), compare(wins, a, b))), a, b);
  }

  private List<Expr> conditions(List<Operand> operands) {
    return operands.stream().map(typing::condition).toList();
  }
}
