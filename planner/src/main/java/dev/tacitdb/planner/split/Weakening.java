package dev.tacitdb.planner.split;

import static dev.tacitdb.planner.optimize.logical.Expressions.predicate;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Finds a condition for the engine that follows from one of the driver's, and that cannot fail.
 *
 * @param inEngine whether the engine has all that an expression needs
 */
record Weakening(Predicate<Expr> inEngine, Derivations derivations) {
  Optional<Expr> of(Expr condition) {
    return whenever(condition, true);
  }

  /** What is TRUE whenever the condition has this value. */
  private Optional<Expr> whenever(Expr condition, boolean value) {
    if (isSafe(condition)) {
      return Optional.of(value ? condition : predicate(Operator.NOT, condition));
    }
    if (!(condition instanceof Expr.Call call)) {
      return Optional.empty();
    }
    List<Expr> arguments = call.arguments();
    return switch (call.operator()) {
      case NOT -> whenever(arguments.get(0), !value);
      case AND -> combine(value ? Operator.AND : Operator.OR, arguments, value);
      case OR -> combine(value ? Operator.OR : Operator.AND, arguments, value);
      case REGEX_MATCH, REGEXP_LIKE -> value ? like(arguments, false) : Optional.empty();
      case REGEX_IMATCH -> value ? like(arguments, true) : Optional.empty();
      default -> Optional.empty();
    };
  }

  private Optional<Expr> combine(Operator operator, List<Expr> parts, boolean value) {
    List<Expr> known = parts.stream().flatMap(part -> whenever(part, value).stream()).toList();
    if (known.isEmpty() || (operator == Operator.OR && known.size() < parts.size())) {
      return Optional.empty();
    }
    return Optional.of(
        known.size() == 1 ? known.get(0) : new Expr.Call(operator, known, SqlType.BOOLEAN));
  }

  /** A CHAR is left out, as functions differ on whether it has its padding. */
  private Optional<Expr> like(List<Expr> arguments, boolean ignoresCase) {
    Expr text = arguments.get(0);
    Expr regex = arguments.get(1);
    if (arguments.size() > 2
        || !isSafe(text)
        || !Derivations.isFixed(regex)
        || text.type().kind() == SqlType.Kind.CHAR) {
      return Optional.empty();
    }
    var outline = ignoresCase ? Derived.Rule.LOWER_PATTERN : Derived.Rule.PATTERN;
    return Optional.of(
        predicate(
            Operator.LIKE,
            ignoresCase ? new Expr.Call(Operator.LOWER, List.of(text), SqlType.TEXT) : text,
            derivations.parameter(new Derived(regex, outline))));
  }

  private boolean isSafe(Expr expr) {
    return inEngine.test(expr) && !Expressions.canFault(expr);
  }
}
