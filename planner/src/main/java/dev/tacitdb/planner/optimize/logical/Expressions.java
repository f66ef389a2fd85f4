package dev.tacitdb.planner.optimize.logical;

import static dev.tacitdb.planner.value.Types.wholeDigits;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Call;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Operator;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** What an expression reads, and how it treats NULLs and bad values. */
public final class Expressions {
  private Expressions() {}

  public static Set<Column> columns(Expr expr) {
    return columns(List.of(expr));
  }

  public static Set<Column> columns(Collection<? extends Expr> exprs) {
    Set<Column> columns = new LinkedHashSet<>();
    exprs.forEach(expr -> addColumns(expr, columns));
    return columns;
  }

  private static void addColumns(Expr expr, Set<Column> columns) {
    if (expr instanceof Column column) {
      columns.add(column);
    } else if (expr instanceof Call call) {
      call.arguments().forEach(argument -> addColumns(argument, columns));
    }
  }

  /** Whether the expression has one value for all rows. */
  public static boolean isConstant(Expr expr) {
    return !contains(expr, Column.class::isInstance) && !Expr.isRandom(expr);
  }

  /** Whether those columns decide its value, which they never do for a random one. */
  public static boolean readsOnly(Expr expr, Set<Column> columns) {
    return !contains(expr, part -> part instanceof Column && !columns.contains(part))
        && !Expr.isRandom(expr);
  }

  public static boolean readsAny(Expr expr, Set<Column> columns) {
    return contains(expr, part -> part instanceof Column && columns.contains(part));
  }

  private static boolean contains(Expr expr, Predicate<Expr> test) {
    if (expr instanceof Call call) {
      for (Expr argument : call.arguments()) {
        if (contains(argument, test)) {
          return true;
        }
      }
    }
    return test.test(expr);
  }

  public static Expr substitute(Expr expr, Function<Column, Expr> replacement) {
    return Expr.replaced(expr, Column.class, replacement);
  }

  public static List<Expr> substitute(List<Expr> exprs, Function<Column, Expr> replacement) {
    return exprs.stream().map(expr -> substitute(expr, replacement)).toList();
  }

  /** The number of operators and operands. */
  public static int size(Expr expr) {
    return expr instanceof Call call
        ? 1 + call.arguments().stream().mapToInt(Expressions::size).sum()
        : 1;
  }

  public static Expr predicate(Operator operator, Expr... arguments) {
    return new Call(operator, List.of(arguments), SqlType.BOOLEAN);
  }

  /**
   * Whether the values of a row can make the expression fail. A failure of its constants alone does
   * not count, since PostgreSQL reports that before it reads any row.
   */
  public static boolean canFault(Expr expr) {
    return contains(expr, part -> part instanceof Call call && isPartial(call));
  }

  private static boolean isPartial(Call call) {
    List<Expr> arguments = call.arguments();
    return switch (call.operator()) {
      case RAISE -> true;
      case CAST -> !isConstant(call) && !alwaysFits(arguments.get(0).type(), call.type());
      case LIKE -> !isConstant(arguments.get(1));
      case SUBSTRING -> arguments.size() == 3 && !isConstant(arguments.get(2));
      default -> call.operator().canFail() && !isConstant(call);
    };
  }

  /** Whether a cast between the types cannot fail. */
  public static boolean alwaysFits(SqlType from, SqlType to) {
    if (from.kind().isExact() && to.kind().isExact()) {
      return to.scale() >= from.scale()
          && (to.kind() == SqlType.Kind.DECIMAL
              ? wholeDigits(to) >= wholeDigits(from)
              : wholeDigits(to) > wholeDigits(from));
    }
    return to.kind().isText() || (from.kind().isExact() && to.kind().isFloat());
  }

  /** Whether the expression is NULL, with no fault, on a row of NULLs. */
  static boolean passesNulls(Expr expr) {
    return !isConstant(expr)
        && !contains(expr, part -> part instanceof Call call && !call.operator().isStrict());
  }

  /** Whether the condition cannot be TRUE where all of the columns are NULL. */
  static boolean rejectsNulls(Expr condition, Set<Column> columns) {
    if (!(condition instanceof Call call)) {
      return isNull(condition, columns);
    }
    List<Expr> arguments = call.arguments();
    return switch (call.operator()) {
      case AND -> arguments.stream().anyMatch(argument -> rejectsNulls(argument, columns));
      case OR -> arguments.stream().allMatch(argument -> rejectsNulls(argument, columns));
      case NOT ->
          (arguments.get(0) instanceof Call test && test.operator() == Operator.IS_NULL)
              ? isNull(test.arguments().get(0), columns)
              : isNull(call, columns);
      default -> isNull(call, columns);
    };
  }

  private static boolean isNull(Expr expr, Set<Column> nulls) {
    if (expr instanceof Call call) {
      return call.operator().isStrict()
          && call.arguments().stream().anyMatch(argument -> isNull(argument, nulls));
    }
    return expr instanceof Column && nulls.contains(expr);
  }
}
