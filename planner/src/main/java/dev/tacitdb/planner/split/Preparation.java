package dev.tacitdb.planner.split;

import dev.tacitdb.planner.optimize.logical.Conjuncts;
import dev.tacitdb.planner.optimize.logical.Dependencies;
import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.planner.optimize.logical.Query;
import dev.tacitdb.planner.optimize.logical.Rereads;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Reads a statement as a tree, with what cannot be moved set apart from what can. */
record Preparation(Trees trees) {
  Query read(List<Step> steps, Map<Integer, String> aliases) throws SQLException {
    List<Integer> positions = new ArrayList<>();
    Map<Integer, Integer> shared = Rereads.in(steps);
    for (Step each : steps) {
      int at = positions.size();
      if (shared.getOrDefault(at, at) < at) {
        positions.add(positions.get(shared.getOrDefault(at, at)));
      } else {
        int added = add(StepInputs.map(each, positions::get), aliases.getOrDefault(at, ""));
        positions.add(
            shared.containsKey(at) && !isSettledLimit(added)
                ? trees.draft().add(Marks.above(added))
                : added);
      }
    }
    Query query = trees.read(positions.get(positions.size() - 1));
    return trees.fitsEngine(query.root()) ? withSequencesFirst(query) : query;
  }

  /** Any fetch may repeat a limit whose order has no ties, and join its rows in the engine. */
  private boolean isSettledLimit(int position) throws SQLException {
    Draft draft = trees.draft();
    if (!(draft.get(position) instanceof Step.Limit limit) || draft.needsDriver(position)) {
      return false;
    }
    List<Step> below = draft.excerpt(limit.input(), draft::get).steps();
    var rows = new Plan(trees.catalog().version(), below, new Plan.Reply());
    return below.stream().noneMatch(Rereads::mayVary)
        && Query.pushedDown(rows, trees.catalog(), trees.names()).root() instanceof Node.Sort sort
        && Dependencies.of(sort).isUnique(sort.keys().stream().map(Node.SortKey::column).toList());
  }

  private int add(Step step, String alias) {
    if (step instanceof Step.Filter filter && Expr.isRandom(filter.condition())) {
      return withChanceLast(filter);
    } else if (step instanceof Step.Project project
        && project.expressions().stream().anyMatch(Expr::isRandom)) {
      return withChanceFirst(project);
    } else if (step instanceof Step.Union union) {
      return withDefaultsAbove(union);
    }
    return trees.draft().add(step, alias);
  }

  private int withChanceLast(Step.Filter filter) {
    Map<Boolean, List<Expr>> byChance =
        Conjuncts.operands(Operator.AND, filter.condition()).stream()
            .collect(Collectors.partitioningBy(Expr::isRandom));
    int rows = filter.input();
    for (boolean random : List.of(false, true)) {
      Expr condition = Conjuncts.condition(byChance.getOrDefault(random, List.of()));
      rows = trees.draft().add(new Step.Filter(rows, condition));
    }
    return rows;
  }

  private int withChanceFirst(Step.Project project) {
    var drawn = new Parts(List.of());
    List<Expr> row =
        drawn.named(
            project.expressions(),
            part -> part instanceof Column || isCall(part, Operator::isRandom));
    return trees.draft().project(trees.draft().project(project.input(), drawn.all()), row);
  }

  /** The rows of an INSERT's VALUES are branches, and only the write can give them defaults. */
  private int withDefaultsAbove(Step.Union union) {
    Draft draft = trees.draft();
    List<Step.Project> branches = new ArrayList<>();
    for (int input : union.inputs()) {
      if (!(draft.get(input) instanceof Step.Project branch)) {
        return draft.add(union);
      }
      branches.add(branch);
    }
    Predicate<Integer> defaulted =
        column -> branches.stream().allMatch(b -> isDefault(b.expressions().get(column)));
    List<Integer> inputs = new ArrayList<>();
    for (Step.Project branch : branches) {
      List<Expr> row = new ArrayList<>();
      for (Expr value : branch.expressions()) {
        row.add(defaulted.test(row.size()) ? new Expr.Null(value.type()) : value);
      }
      inputs.add(draft.project(branch.input(), row));
    }
    int all = draft.add(new Step.Union(inputs));
    List<Expr> first = branches.get(0).expressions();
    return draft.project(
        all,
        Expressions.substitute(
            draft.columns(all), c -> defaulted.test(c.index()) ? first.get(c.index()) : c));
  }

  static boolean isDefault(Expr expr) {
    return isCall(expr, Operator.DEFAULT::equals);
  }

  private static boolean isCall(Expr expr, Predicate<Operator> test) {
    return expr instanceof Expr.Call call && test.test(call.operator());
  }

  /**
   * The engine draws on sequences as it sends the rows, so that the driver has the values. It
   * computes a whole column there if it can, since later that would reorder the calls.
   */
  private Query withSequencesFirst(Query query) {
    var drawn = new Parts(List.of());
    List<Expr> row =
        drawn.named(
            query.outputs(),
            part ->
                part instanceof Column
                    || ((isCall(part, Needs::engine)
                            || (query.outputs().contains(part) && Needs.engine(part)))
                        && Expr.terms(part).noneMatch(Preparation::isDefault)
                        && Expr.runsInEngine(part)));
    Map<Column, Expr> computed = new LinkedHashMap<>();
    List<Expr> names = new ArrayList<>();
    for (Expr part : drawn.all()) {
      Column name = part instanceof Column column ? column : trees.names().fresh(part.type());
      names.add(name);
      if (!name.equals(part)) {
        computed.put(name, part);
      }
    }
    return new Query(
        Node.extend(query.root(), computed),
        Expressions.substitute(row, column -> names.get(column.index())));
  }
}
