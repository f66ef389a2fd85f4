package dev.tacitdb.planner.optimize;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.AggregateFunction;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Builds naive logical plans, as binding does. The steps are shared by all that stem from one. */
record Rel(List<Step> steps, int step, List<SqlType> types) {
  /** The start of a plan. */
  static Rel start() {
    return new Rel(new ArrayList<>(), -1, List.of());
  }

  static Expr column(int index) {
    return new Expr.Column(index, SqlType.INTEGER);
  }

  static Expr parameter(int index) {
    return new Expr.Parameter(index, SqlType.INTEGER, false);
  }

  static Expr call(Operator operator, Expr... arguments) {
    SqlType type =
        switch (operator) {
          case ADD, DIVIDE, COALESCE, SINGLE_VALUE -> arguments[0].type();
          default -> SqlType.BOOLEAN;
        };
    return new Expr.Call(operator, List.of(arguments), type);
  }

  static Expr equal(int first, int second) {
    return call(Operator.EQUAL, column(first), column(second));
  }

  static Expr and(Expr... arguments) {
    return call(Operator.AND, arguments);
  }

  static Step.AggregateCall aggregate(AggregateFunction function, int column) {
    return new Step.AggregateCall(function, column, false, SqlType.INTEGER);
  }

  int width() {
    return types.size();
  }

  Rel scan(Catalog.Table table) {
    List<SqlType> columns = table.columns().stream().map(Catalog.Column::type).toList();
    return then(new Step.Scan(table.id(), all(columns.size())), columns);
  }

  Rel filter(Expr condition) {
    return then(new Step.Filter(step, condition), types);
  }

  Rel project(Expr... exprs) {
    return then(
        new Step.Project(step, List.of(exprs)), Arrays.stream(exprs).map(Expr::type).toList());
  }

  Rel sort(boolean descending, List<Integer> columns) {
    var keys = columns.stream().map(c -> new Step.SortKey(c, descending, descending)).toList();
    return then(new Step.Sort(step, keys), types);
  }

  Rel limit() {
    return then(new Step.Limit(step, Step.Limit.ABSENT, 0), types);
  }

  Rel group(List<Integer> keys, Step.AggregateCall... calls) {
    List<SqlType> row = new ArrayList<>(keys.stream().map(types::get).toList());
    Arrays.stream(calls).forEach(call -> row.add(call.type()));
    return then(new Step.Aggregate(step, keys, List.of(calls), Step.Grouping.SORT), row);
  }

  Rel join(JoinKind kind, Rel right, Expr condition) {
    List<SqlType> row = new ArrayList<>(types);
    row.addAll(
        switch (kind) {
          case SEMI, ANTI -> List.of();
          case MARK -> List.of(SqlType.BOOLEAN);
          default -> right.types;
        });
    return then(
        new Step.Join(
            step,
            right.step,
            kind,
            List.of(),
            all(right.width()),
            condition,
            false,
            Step.Lookup.CHEAPEST),
        row);
  }

  Rel cross(Catalog.Table table) {
    return join(JoinKind.INNER, scan(table), Expr.TRUE);
  }

  Rel union(Rel other) {
    return then(new Step.Union(List.of(step, other.step)), types);
  }

  Rel then(Step next, List<SqlType> row) {
    steps.add(next);
    return new Rel(steps, steps.size() - 1, row);
  }

  Plan plan() {
    return new Plan(1, List.copyOf(steps.subList(0, step + 1)), new Plan.Reply());
  }

  static List<Integer> all(int count) {
    return IntStream.range(0, count).boxed().toList();
  }
}
