package dev.tacitdb.planner.optimize.logical;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Call;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Operator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Takes conditions apart into conjuncts, and puts them together again. */
public final class Conjuncts {
  private Conjuncts() {}

  /** The conjuncts of a condition, with what all arms of an OR have in common taken out of it. */
  public static List<Expr> of(Expr condition) {
    List<Expr> conjuncts = new ArrayList<>();
    for (Expr conjunct : operands(Operator.AND, condition)) {
      conjuncts.addAll(asNotDistinct(conjunct).map(List::of).orElseGet(() -> factor(conjunct)));
    }
    conjuncts.removeIf(Expr.TRUE::equals);
    return conjuncts;
  }

  /** Recognises {@code a = b OR (a IS NULL AND b IS NULL)}, which can then be a join's key. */
  private static Optional<Expr> asNotDistinct(Expr conjunct) {
    List<Expr> arms = operands(Operator.OR, conjunct);
    for (int i = 0; arms.size() == 2 && i < 2; i++) {
      if (withoutNullGuard(arms.get(i)) instanceof Call call && call.operator() == Operator.EQUAL) {
        List<Expr> bothNull =
            call.arguments().stream().map(a -> Expressions.predicate(Operator.IS_NULL, a)).toList();
        if (Set.copyOf(operands(Operator.AND, arms.get(1 - i))).equals(Set.copyOf(bothNull))) {
          return Optional.of(new Call(Operator.NOT_DISTINCT, call.arguments(), SqlType.BOOLEAN));
        }
      }
    }
    return Optional.empty();
  }

  /** {@code COALESCE(c, FALSE)} is TRUE for the same rows as {@code c}. */
  private static Expr withoutNullGuard(Expr condition) {
    List<Expr> options = operands(Operator.COALESCE, condition);
    return options.size() == 2 && options.get(1).equals(Expr.FALSE) ? options.get(0) : condition;
  }

  private static List<Expr> factor(Expr conjunct) {
    List<List<Expr>> arms = arms(conjunct);
    Set<Expr> common = new LinkedHashSet<>(arms.get(0));
    common.removeIf(Expressions::canFault);
    arms.forEach(arm -> common.retainAll(new HashSet<>(arm)));
    if (arms.size() == 1 || common.isEmpty()) {
      return List.of(conjunct);
    }
    List<Expr> factors = new ArrayList<>(common);
    weaken(arms, part -> !common.contains(part)).ifPresent(factors::add);
    return factors;
  }

  /** A condition on the columns alone that follows from an OR, and that cannot fault. */
  public static Optional<Expr> implied(Expr conjunct, Set<Column> columns) {
    return weaken(
        arms(conjunct),
        part ->
            !Expressions.isConstant(part)
                && Expressions.readsOnly(part, columns)
                && !Expressions.canFault(part));
  }

  /** The OR of the arms with only the chosen parts; empty if that is always TRUE. */
  private static Optional<Expr> weaken(List<List<Expr>> arms, Predicate<Expr> chosen) {
    List<Expr> weakened = new ArrayList<>();
    for (List<Expr> arm : arms) {
      List<Expr> parts = arm.stream().filter(chosen).toList();
      if (parts.isEmpty()) {
        return Optional.empty();
      }
      weakened.add(combine(Operator.AND, parts));
    }
    return Optional.of(combine(Operator.OR, weakened));
  }

  private static List<List<Expr>> arms(Expr conjunct) {
    return operands(Operator.OR, conjunct).stream()
        .map(arm -> operands(Operator.AND, arm))
        .toList();
  }

  /** The operands of an operator, however it nests, or else the expression itself. */
  public static List<Expr> operands(Operator operator, Expr expr) {
    if (expr instanceof Call call && call.operator() == operator) {
      List<Expr> operands = new ArrayList<>();
      call.arguments().forEach(argument -> operands.addAll(operands(operator, argument)));
      return operands;
    }
    return List.of(expr);
  }

  /**
   * One condition that is TRUE where all conjuncts are. AND does not stop at a NULL as a list of
   * conjuncts does, so those that guard a possible fault have their NULLs made FALSE.
   */
  public static Expr condition(List<Expr> conjuncts) {
    List<Expr> operands = new ArrayList<>(conjuncts);
    boolean guards = false;
    for (int i = operands.size() - 1; i >= 0; i--) {
      if (guards) {
        operands.set(i, Expressions.predicate(Operator.COALESCE, operands.get(i), Expr.FALSE));
      }
      guards = guards || Expressions.canFault(conjuncts.get(i));
    }
    return operands.isEmpty() ? Expr.TRUE : combine(Operator.AND, operands);
  }

  /** The conjuncts that {@link #condition} was given. */
  public static List<Expr> split(Expr condition) {
    return operands(Operator.AND, condition).stream().map(Conjuncts::withoutNullGuard).toList();
  }

  public static List<Expr> concat(List<Expr> first, List<Expr> second) {
    List<Expr> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  private static Expr combine(Operator operator, List<Expr> operands) {
    return operands.size() == 1 ? operands.get(0) : new Call(operator, operands, SqlType.BOOLEAN);
  }
}
