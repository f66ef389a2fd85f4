package dev.tacitdb.planner.optimize;

import static dev.tacitdb.planner.optimize.Rel.call;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.AggregateFunction;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded logical plans over the {@link Clinic}, which never fault and end in a total order. */
final class RandomPlans {
  private static final List<Operator> COMPARISONS =
      List.of(
          Operator.EQUAL,
          Operator.NOT_EQUAL,
          Operator.LESS,
          Operator.LESS_OR_EQUAL,
          Operator.GREATER,
          Operator.GREATER_OR_EQUAL,
          Operator.NOT_DISTINCT);

  private final Random random;
  private final Rel start = Rel.start();

  private RandomPlans(long seed) {
    random = new Random(seed);
    // The first draws of neighbouring seeds are alike.
    random.setSeed(random.nextLong());
  }

  static Plan plan(long seed) {
    var plans = new RandomPlans(seed);
    return plans.sorted(plans.relation(1 + plans.random.nextInt(6))).plan();
  }

  private Rel relation(int tables) {
    Rel rel = tables == 1 ? start.scan(pick(Clinic.CATALOG.tables())) : combine(tables);
    while (random.nextInt(5) < 2) {
      rel = unary(rel);
    }
    return rel;
  }

  private Rel combine(int tables) {
    int onRight = random.nextBoolean() ? 1 : 1 + random.nextInt(tables - 1);
    Rel left = relation(tables - onRight);
    Rel right = random.nextInt(15) == 0 && tables == 2 ? left : relation(onRight);
    if (random.nextInt(12) == 0) {
      return project(left, 2).union(project(right, 2));
    }
    JoinKind kind = random.nextInt(3) == 0 ? JoinKind.INNER : pick(List.of(JoinKind.values()));
    List<SqlType> pair = Stream.concat(left.types().stream(), right.types().stream()).toList();
    List<Expr> conjuncts = new ArrayList<>(List.of(Expr.TRUE, Expr.TRUE));
    for (int count = pick(List.of(0, 1, 1, 1, 1, 2, 2, 3)); count > 0; count--) {
      Operator operator = random.nextInt(3) > 0 ? Operator.EQUAL : pick(COMPARISONS);
      conjuncts.add(
          call(operator, value(pair, 0, left.width()), value(pair, left.width(), pair.size())));
    }
    if (random.nextInt(4) == 0) {
      conjuncts.add(condition(pair, 2));
    }
    return left.join(kind, right, Rel.and(conjuncts.toArray(Expr[]::new)));
  }

  private Rel unary(Rel rel) {
    return switch (random.nextInt(9)) {
      case 0, 1, 2, 3 -> rel.filter(condition(rel.types(), 2));
      case 4, 5 -> project(rel, 1 + random.nextInt(4));
      case 6, 7 -> group(rel);
      default -> sorted(rel).limit();
    };
  }

  private Rel sorted(Rel rel) {
    return rel.sort(random.nextBoolean(), Rel.all(rel.width()));
  }

  private Rel project(Rel rel, int width) {
    return rel.project(
        Stream.generate(() -> value(rel.types(), 0, rel.width()))
            .limit(width)
            .toArray(Expr[]::new));
  }

  private Rel group(Rel rel) {
    List<Integer> keys =
        Stream.generate(() -> position(0, rel.width())).limit(random.nextInt(4)).toList();
    int argument = rel.width() - 1 - random.nextInt(Math.min(2, rel.width()));
    AggregateFunction function =
        rel.types().get(argument).equals(SqlType.BOOLEAN)
            ? AggregateFunction.COUNT
            : pick(
                List.copyOf(
                    EnumSet.range(AggregateFunction.COUNT_ROWS, AggregateFunction.ANY_VALUE)));
    boolean distinct = random.nextInt(5) == 0 && function != AggregateFunction.COUNT_ROWS;
    return rel.group(keys, new Step.AggregateCall(function, argument, distinct, SqlType.INTEGER));
  }

  private Expr condition(List<SqlType> row, int depth) {
    Expr value = value(row, 0, row.size());
    return switch (random.nextInt(depth == 0 ? 5 : 10)) {
      case 0, 1 -> call(pick(COMPARISONS), value, Rel.parameter(random.nextInt(4)));
      case 2, 3 -> call(pick(COMPARISONS), value, value(row, 0, row.size()));
      case 4 -> call(Operator.IS_NULL, value);
      case 5 -> call(Operator.NOT, condition(row, depth - 1));
      case 6 -> call(Operator.AND, condition(row, depth - 1), condition(row, depth - 1));
      case 7 -> call(Operator.OR, condition(row, depth - 1), condition(row, depth - 1));
      default -> {
        Expr first = condition(row, 0);
        Expr second = random.nextBoolean() ? first : condition(row, 0);
        yield call(
            Operator.OR, Rel.and(first, condition(row, 0)), Rel.and(condition(row, 0), second));
      }
    };
  }

  /** An INTEGER from the columns in a range. */
  private Expr value(List<SqlType> row, int from, int to) {
    int position = position(from, to);
    Expr column = new Expr.Column(position, row.get(position));
    Expr parameter = Rel.parameter(random.nextInt(4));
    if (column.type().equals(SqlType.BOOLEAN)) {
      return new Expr.Call(
          Operator.CASE, List.of(column, parameter, Rel.parameter(0)), SqlType.INTEGER);
    }
    return switch (random.nextInt(20)) {
      case 0 -> call(Operator.ADD, column, parameter);
      case 1 -> call(Operator.COALESCE, column, parameter);
      case 2 -> parameter;
      default -> column;
    };
  }

  /** Favours the first, which is often a key. */
  private int position(int from, int to) {
    return random.nextInt(3) == 0 ? from : from + random.nextInt(to - from);
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
