package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.optimize.logical.Conjuncts;
import dev.tacitdb.planner.relational.Recursion;
import dev.tacitdb.planner.relational.RowLimits;
import dev.tacitdb.planner.relational.SourceTable;
import dev.tacitdb.planner.relational.WorkingTable;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Values;

/** Turns Calcite's operators into steps. */
final class Relations {
  private final Steps steps;
  private final Typing typing;
  private final Inputs inputs;
  private final Expressions expressions;

  /** Removing subqueries makes some operators the input of several. */
  private final IdentityHashMap<RelNode, Relation> bound = new IdentityHashMap<>();

  private final Map<Integer, List<SqlType>> workingTables = new HashMap<>();

  Relations(Steps steps, Typing typing, Inputs inputs, Catalog catalog) {
    this.steps = steps;
    this.typing = typing;
    this.inputs = inputs;
    this.expressions = new Expressions(typing, catalog);
  }

  Relation bind(RelNode rel) {
    Relation relation = bound.get(rel);
    if (relation == null) {
      relation = bindOnce(rel);
      bound.put(rel, relation);
    }
    return relation;
  }

  /** With each of its columns typed, and held by its step. */
  Relation bindTyped(RelNode rel) {
    Relation relation = bind(rel);
    return steps.project(relation, relation.columns().stream().map(typing::own).toList());
  }

  private Relation bindOnce(RelNode rel) {
    if (rel instanceof TableScan scan) {
      return inputs.scan(SourceTable.origin(scan), scan.getRowType().getFieldCount());
    }
    if (rel instanceof Values values && values.getTuples().size() == 1) {
      var columns = values.getTuples().get(0).stream().map(Expressions::constant).toList();
      return new Relation(steps.add(new Step.OneRow()), List.of(), columns);
    }
    if (rel instanceof Filter filter) {
      Relation input = bind(filter.getInput());
      return steps.filter(input, expressions.condition(filter.getCondition(), input.columns()));
    }
    if (rel instanceof Project project) {
      return project(project);
    }
    if (rel instanceof Aggregate aggregate) {
      return Aggregation.bind(aggregate, bindTyped(aggregate.getInput()), steps);
    }
    if (rel instanceof Sort sort) {
      return sort(sort);
    }
    if (rel instanceof Join join) {
      return join(join);
    }
    if (rel instanceof SetOp operation) {
      return new SetOperations(steps, typing, this::bind).bind(operation);
    }
    if (rel instanceof Recursion recursion) {
      return recursion(recursion);
    }
    if (rel instanceof WorkingTable table) {
      return workingTable(table.number());
    }
    throw Refusal.unsupported("This form of correlated subquery");
  }

  private Relation project(Project project) {
    var functions =
        new RowFunctions(
            steps, typing, expressions, bind(project.getInput()), project.getProjects());
    Relation input = functions.rows();
    List<Expr> computed = new ArrayList<>();
    List<Operand> columns = new ArrayList<>();
    for (var node : functions.outputs()) {
      Operand column = expressions.bind(node, input.columns());
      if (column instanceof Operand.Slot
          || column instanceof Operand.Null
          || column instanceof Operand.Default) {
        columns.add(column);
      } else {
        Expr value = typing.own(column);
        columns.add(new Operand.Typed(new Expr.Column(computed.size(), value.type())));
        computed.add(value);
      }
    }
    Relation output = computed.isEmpty() ? input : steps.project(input, computed);
    return new Relation(output.step(), output.stored(), columns);
  }

  private Relation sort(Sort sort) {
    Relation rows = bind(sort.getInput());
    var row = new InputRow(rows);
    List<Step.SortKey> keys = new ArrayList<>();
    for (Step.SortKey key : RowLimits.keys(sort.getCollation())) {
      if (rows.columns().get(key.column()) instanceof Operand.Typed typed
          && typed.expr() instanceof Expr.Column) {
        keys.add(row.key(typed.expr(), key));
      }
    }
    if (!keys.isEmpty()) {
      rows = row.computed(steps);
      rows = rows.through(steps.add(new Step.Sort(rows.step(), keys)));
    }
    if (sort.offset == null && sort.fetch == null) {
      return rows;
    }
    var limit = new Step.Limit(rows.step(), inputs.offset(sort.offset), inputs.limit(sort.fetch));
    return rows.through(steps.add(limit));
  }

  private Relation join(Join join) {
    boolean swapped = join.getJoinType() == JoinRelType.RIGHT;
    Relation left = bindTyped(swapped ? join.getRight() : join.getLeft());
    Relation right = bindTyped(swapped ? join.getLeft() : join.getRight());
    List<Expr> pair = pair(left, right);
    if (swapped) {
      Collections.rotate(pair, right.stored().size());
    }
    Expr condition = expressions.condition(join.getCondition(), Relation.operands(pair));
    Step.JoinKind kind =
        switch (join.getJoinType()) {
          case LEFT, RIGHT -> Step.JoinKind.LEFT;
          case LEFT_MARK -> Step.JoinKind.MARK;
          default -> Step.JoinKind.valueOf(join.getJoinType().name());
        };
    if (kind == Step.JoinKind.INNER && Expr.isRandom(condition)) {
      // Inner joins are reordered, which would leave such a test no pairs to be drawn for.
      Map<Boolean, List<Expr>> byChance =
          Conjuncts.operands(Operator.AND, condition).stream()
              .collect(Collectors.partitioningBy(Expr::isRandom));
      return steps.filter(
          steps.join(
              left, right, kind, Conjuncts.condition(byChance.getOrDefault(false, List.of()))),
          Conjuncts.condition(byChance.getOrDefault(true, List.of())));
    }
    Relation joined = steps.join(left, right, kind, condition);
    return swapped ? steps.project(joined, pair) : joined;
  }

  /** The working table's types are the seed's, with the places that the rounds add to a decimal. */
  private Relation recursion(Recursion recursion) {
    Relation seed = bindTyped(recursion.getLeft());
    List<SqlType> types = seed.stored().stream().map(RecursiveTypes::roomy).toList();
    Relation next = round(recursion, types);
    List<SqlType> wider = RecursiveTypes.widened(types, next, typing);
    if (!wider.equals(types)) {
      next = round(recursion, wider);
    }
    var step =
        new Step.Recursion(
            cast(seed, wider).step(),
            cast(next, wider).step(),
            recursion.all(),
            recursion.number());
    return Relation.of(steps.add(step), wider);
  }

  private Relation round(Recursion recursion, List<SqlType> types) {
    var before = new IdentityHashMap<>(bound);
    workingTables.put(recursion.number(), types);
    Relation next = bind(recursion.getRight());
    workingTables.remove(recursion.number());
    bound.keySet().removeIf(rel -> !before.containsKey(rel));
    return next;
  }

  private Relation workingTable(int number) {
    List<SqlType> types = workingTables.get(number);
    if (types == null) {
      throw WorkingTable.invalid("within a subquery");
    }
    return Relation.of(steps.add(new Step.WorkingTable(number, types)), types);
  }

  private Relation cast(Relation rows, List<SqlType> types) {
    return steps.project(
        rows,
        Relation.ordinals(types.size()).stream()
            .map(i -> typing.cast(rows.columns().get(i), types.get(i)))
            .toList());
  }

  /** The columns that a join's condition sees. */
  static List<Expr> pair(Relation left, Relation right) {
    List<SqlType> types = new ArrayList<>(left.stored());
    types.addAll(right.stored());
    return new ArrayList<>(Relation.references(types));
  }
}
