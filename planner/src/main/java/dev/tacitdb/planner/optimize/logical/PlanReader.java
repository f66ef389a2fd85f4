package dev.tacitdb.planner.optimize.logical;

import dev.tacitdb.planner.optimize.problem.Limits;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.AggregateFunction;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import dev.tacitdb.protocol.plan.StepInputs;
import dev.tacitdb.protocol.plan.StepKind;
import dev.tacitdb.protocol.plan.Sweep;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Turns a plan into a tree. Projections are put off until an operator needs their values, so that
 * they neither stand between joins nor see rows that the statement goes on to drop.
 */
final class PlanReader {
  /** A larger expression is computed where it stands, or nested views could double it forever. */
  private static final int MAX_INLINED_SIZE = 64;

  private final Plan plan;
  private final Catalog catalog;
  private final Map<Integer, String> aliases;
  private final ColumnNames names;
  private final Map<Integer, Integer> shared;
  private int stepsRead;

  /** The steps to be shared are given as by {@link Rereads}. */
  PlanReader(
      Plan plan,
      Catalog catalog,
      Map<Integer, String> aliases,
      Map<Integer, Integer> shared,
      ColumnNames names) {
    this.shared = shared;
    this.plan = plan;
    this.catalog = catalog;
    this.aliases = aliases;
    this.names = names;
  }

  Query read() throws SQLException {
    return read(plan.steps().size() - 1);
  }

  private Query read(int position) throws SQLException {
    if (++stepsRead > Limits.MAX_STEPS) {
      throw Limits.tooComplex();
    }
    Step step = plan.steps().get(position);
    Query rows =
        switch (StepKind.of(step)) {
          case SCAN -> scan((Step.Scan) step, position);
          case VALUES -> {
            List<Column> columns = names.fresh(((Step.Values) step).types());
            yield new Query(new Node.Source(step, columns), List.copyOf(columns));
          }
          case ONE_ROW -> new Query(new Node.Source(step, List.of()), List.of());
          case FILTER -> filter((Step.Filter) step, input(step));
          case PROJECT -> project((Step.Project) step, input(step));
          case COMPACT -> input(step);
          case SORT -> sort((Step.Sort) step, input(step));
          case LIMIT -> limit((Step.Limit) step, input(step));
          case AGGREGATE -> aggregate((Step.Aggregate) step, input(step));
          case JOIN -> {
            var join = (Step.Join) step;
            yield join(join, read(join.left()), read(join.right()));
          }
          case UNION -> union((Step.Union) step);
          case SWEEP -> sweep((Sweep) step, input(step));
          case PROBE, RANGE, SEARCH, RECURSION, WORKING_TABLE -> throw StepKind.misplaced(step);
        };
    Integer id = shared.get(position);
    return id == null ? rows : share(rows, id);
  }

  private static Query share(Query rows, int id) {
    List<Column> columns =
        Expressions.columns(rows.outputs()).stream()
            .sorted(Comparator.comparingInt(Column::index))
            .toList();
    return new Query(new Node.Shared(rows.root(), id, columns), rows.outputs());
  }

  private Query input(Step step) throws SQLException {
    return read(StepInputs.of(step).get(0));
  }

  private Query filter(Step.Filter filter, Query input) throws SQLException {
    List<Expr> conjuncts = Conjuncts.of(inline(filter.condition(), input.outputs()));
    // A random test is drawn where it stands, for each row of the whole input.
    Query drawn = compute(new Query(input.root(), conjuncts), Expr::isRandom);
    return new Query(Node.filter(drawn.root(), drawn.outputs()), input.outputs());
  }

  private static Query limit(Step.Limit limit, Query input) {
    return new Query(new Node.Limit(input.root(), limit.offset(), limit.count()), input.outputs());
  }

  private Query scan(Step.Scan scan, int position) {
    Catalog.Table table = catalog.table(scan.table());
    List<Column> columns = new ArrayList<>();
    for (int ordinal : scan.columns()) {
      boolean rowId = ordinal == table.columns().size();
      columns.add(names.fresh(rowId ? SqlType.BIGINT : table.columns().get(ordinal).type()));
    }
    String alias = aliases.getOrDefault(position, table.name());
    return new Query(new Node.Scan(table, alias, columns, scan.columns()), List.copyOf(columns));
  }

  private Query project(Step.Project project, Query input) {
    List<Expr> outputs =
        project.expressions().stream().map(expr -> inline(expr, input.outputs())).toList();
    return compute(
        new Query(input.root(), outputs),
        expr -> Expr.isRandom(expr) || Expressions.size(expr) > MAX_INLINED_SIZE);
  }

  private Query sort(Step.Sort sort, Query unsorted) {
    Query input = computeAt(unsorted, sort.keys().stream().map(Step.SortKey::column).toList());
    return new Query(new Node.Sort(input.root(), sortKeys(input, sort.keys())), input.outputs());
  }

  private static List<Node.SortKey> sortKeys(Query input, List<Step.SortKey> keys) {
    return keys.stream()
        .map(
            key ->
                new Node.SortKey(column(input, key.column()), key.descending(), key.nullsFirst()))
        .toList();
  }

  private Query sweep(Sweep sweep, Query rows) {
    Query input = computeAt(rows, sweep.columns());
    List<Column> operands = columns(input, sweep.columns()).stream().distinct().toList();
    Sweep placed = sweep.over(0, position -> operands.indexOf(column(input, position)));
    List<Column> added = names.fresh(sweep.added().stream().map(Sweep.Added::type).toList());
    var node = new Node.Swept(input.root(), placed, operands, added);
    return new Query(node, Conjuncts.concat(input.outputs(), List.copyOf(added)));
  }

  private Query aggregate(Step.Aggregate aggregate, Query rows) {
    List<Integer> used = new ArrayList<>(aggregate.keys());
    aggregate.calls().forEach(call -> used.addAll(call.columns()));
    Query input = computeAt(rows, used);
    List<Column> keys = columns(input, aggregate.keys());
    List<Expr> outputs = new ArrayList<>(keys);
    Map<Column, Node.Call> calls = new LinkedHashMap<>();
    Map<List<Object>, Column> known = new HashMap<>();
    for (Step.AggregateCall step : aggregate.calls()) {
      var call =
          new Node.Call(
              step.function(),
              step.function() == AggregateFunction.COUNT_ROWS ? null : column(input, step.column()),
              step.distinct(),
              step.second() == Step.AggregateCall.NONE ? null : column(input, step.second()));
      Column result =
          known.computeIfAbsent(List.of(call, step.type()), unused -> names.fresh(step.type()));
      calls.put(result, call);
      outputs.add(result);
    }
    return new Query(
        new Node.Aggregate(input.root(), keys.stream().distinct().toList(), calls), outputs);
  }

  private Query join(Step.Join join, Query leftRows, Query rightRows) {
    JoinKind kind = join.kind();
    Query left = kind == JoinKind.FULL ? beforePadding(leftRows) : leftRows;
    Query right =
        kind == JoinKind.FULL || kind == JoinKind.LEFT ? beforePadding(rightRows) : rightRows;
    List<Expr> pair = new ArrayList<>(left.outputs());
    join.carry().forEach(column -> pair.add(right.outputs().get(column)));
    List<Expr> conjuncts = new ArrayList<>();
    for (Step.JoinKey key : join.keys()) {
      conjuncts.add(
          Expressions.predicate(
              key.nullsEqual() ? Operator.NOT_DISTINCT : Operator.EQUAL,
              left.outputs().get(key.left()),
              right.outputs().get(key.right())));
    }
    conjuncts.addAll(Conjuncts.of(inline(join.residual(), pair)));
    Column mark = kind == JoinKind.MARK ? names.fresh(SqlType.BOOLEAN) : null;
    // A scalar subquery always has its row. As an outer join it keeps what can fault above it.
    boolean scalar = kind == JoinKind.INNER && conjuncts.isEmpty() && isScalar(right.root());
    var node =
        new Node.Join(
            scalar ? JoinKind.LEFT : kind, left.root(), right.root(), List.of(), conjuncts, mark);
    List<Expr> outputs = new ArrayList<>(node.yieldsRight() ? pair : left.outputs());
    if (mark != null) {
      outputs.add(mark);
    }
    return new Query(node, outputs);
  }

  private static boolean isScalar(Node node) {
    return node instanceof Node.Shared rows
        ? isScalar(rows.input())
        : node instanceof Node.Aggregate aggregate && aggregate.keys().isEmpty();
  }

  /** Computes what would come out differently on the NULLs that an outer join pads with. */
  private Query beforePadding(Query query) {
    return compute(query, expr -> !Expressions.passesNulls(expr));
  }

  private Query union(Step.Union union) throws SQLException {
    if (union.inputs().size() == 1) {
      return input(union);
    }
    List<Node.Branch> branches = new ArrayList<>();
    for (int position : union.inputs()) {
      Query input = compute(read(position), expr -> true);
      branches.add(
          new Node.Branch(input.root(), input.outputs().stream().map(Column.class::cast).toList()));
    }
    List<Column> columns =
        IntStream.range(0, branches.get(0).columns().size())
            .mapToObj(position -> names.fresh(unionType(branches, position)))
            .toList();
    return new Query(new Node.Union(branches, columns), List.copyOf(columns));
  }

  private static SqlType unionType(List<Node.Branch> branches, int position) {
    List<SqlType> types =
        branches.stream().map(branch -> branch.columns().get(position).type()).distinct().toList();
    return types.size() == 1 ? types.get(0) : SqlType.TEXT;
  }

  private Query computeAt(Query query, List<Integer> positions) {
    return compute(query, positions.stream().map(query.outputs()::get).toList()::contains);
  }

  /** Makes columns of the chosen outputs. */
  private Query compute(Query query, Predicate<Expr> chosen) {
    Map<Expr, Column> columns = new LinkedHashMap<>();
    List<Expr> outputs = new ArrayList<>();
    for (Expr output : query.outputs()) {
      outputs.add(
          output instanceof Column || !chosen.test(output)
              ? output
              : columns.computeIfAbsent(output, expr -> names.fresh(expr.type())));
    }
    Map<Column, Expr> computed = new LinkedHashMap<>();
    columns.forEach((expr, column) -> computed.put(column, expr));
    return new Query(Node.extend(query.root(), computed), outputs);
  }

  private static List<Column> columns(Query query, List<Integer> positions) {
    return positions.stream().map(position -> column(query, position)).toList();
  }

  private static Column column(Query query, int position) {
    return (Column) query.outputs().get(position);
  }

  private static Expr inline(Expr expr, List<Expr> row) {
    return Expressions.substitute(expr, column -> row.get(column.index()));
  }
}
