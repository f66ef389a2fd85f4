package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.operators.WindowCall;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.sql.SqlKind;

/** Binds UNION, INTERSECT and EXCEPT. The function binds their inputs. */
record SetOperations(Steps steps, Typing typing, Function<RelNode, Relation> inputs) {
  Relation bind(SetOp operation) {
    List<Relation> parts = unified(branches(operation).map(inputs).toList(), operation.kind);
    if (operation instanceof Union) {
      return operation.all ? steps.union(parts) : Aggregation.distinct(steps.union(parts), steps);
    }
    Step.JoinKind kind = operation.kind == SqlKind.EXCEPT ? Step.JoinKind.ANTI : Step.JoinKind.SEMI;
    Relation left =
        operation.all ? numbered(parts.get(0)) : Aggregation.distinct(parts.get(0), steps);
    Relation right = operation.all ? numbered(parts.get(1)) : parts.get(1);
    Relation kept = steps.join(left, right, kind, sameRow(Relations.pair(left, right)));
    return steps.project(kept, Relation.references(parts.get(0).stored()));
  }

  /**
   * With a last column that counts the copies of each row, so that each has one partner at most.
   */
  private Relation numbered(Relation rows) {
    List<Expr> row = new ArrayList<>(Relation.references(rows.stored()));
    var window = new WindowDraft(rows, row, List.of(), List.of());
    Expr copy = window.ordinal(WindowCall.Function.ROW_NUMBER);
    Relation numbered = window.finish(steps);
    row.add(window.placed(copy));
    return steps.project(numbered, row);
  }

  /** A UNION takes in the branches of those below it, unless they drop duplicates that it keeps. */
  private static Stream<RelNode> branches(SetOp operation) {
    return operation.getInputs().stream()
        .flatMap(
            input ->
                operation instanceof Union
                        && input instanceof Union below
                        && (below.all || !operation.all)
                    ? branches(below)
                    : Stream.of(input));
  }

  private List<Relation> unified(List<Relation> parts, SqlKind operation) {
    List<List<Expr>> byColumn = new ArrayList<>();
    for (int column : Relation.ordinals(parts.get(0).columns().size())) {
      List<Operand> values = parts.stream().map(part -> part.columns().get(column)).toList();
      byColumn.add(typing.unify(values, operation.name()));
    }
    return Relation.ordinals(parts.size()).stream()
        .map(
            part ->
                steps.project(parts.get(part), byColumn.stream().map(c -> c.get(part)).toList()))
        .toList();
  }

  private static Expr sameRow(List<Expr> pair) {
    int width = pair.size() / 2;
    return Comparisons.connect(
        Operator.AND,
        Relation.ordinals(width).stream()
            .map(i -> Comparisons.compare(Operator.NOT_DISTINCT, pair.get(i), pair.get(width + i)))
            .toList());
  }
}
