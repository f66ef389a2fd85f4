package dev.tacitdb.planner.optimize.access;

import dev.tacitdb.planner.optimize.logical.Conjuncts;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import dev.tacitdb.protocol.plan.StepExpressions;
import dev.tacitdb.protocol.plan.StepInputs;
import dev.tacitdb.protocol.plan.StepKind;
import dev.tacitdb.protocol.plan.WindowCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What is known about each column of a plan's steps. */
public final class KnownColumns {
  /**
   * One column.
   *
   * @param fixed the constant that it equals in every live row, if a filter says so
   */
  record Known(SqlType type, Optional<Restriction> fixed) {
    static Known of(SqlType type) {
      return new Known(type, Optional.empty());
    }
  }

  private final Catalog catalog;
  private final Draft draft;
  private final List<List<Known>> rows = new ArrayList<>();

  public KnownColumns(Draft draft, Catalog catalog) {
    this.catalog = catalog;
    this.draft = draft;
  }

  Known at(int step, int column) {
    while (rows.size() <= step) {
      rows.add(row(draft.get(rows.size())));
    }
    return rows.get(step).get(column);
  }

  private List<Known> row(Step step) {
    List<Integer> inputs = StepInputs.of(step);
    List<Known> input = inputs.isEmpty() ? List.of() : rows.get(inputs.get(0));
    return switch (StepKind.of(step)) {
      case SCAN, PROBE, RANGE, SEARCH -> {
        var read = (Step.TableRead) step;
        yield plus(List.of(), read.columns().stream().map(catalog.table(read.table())::typeAt));
      }
      case VALUES -> plus(List.of(), ((Step.Values) step).types().stream());
      case FILTER -> filtered(input, ((Step.Filter) step).condition());
      case PROJECT ->
          StepExpressions.of(step).stream()
              .map(e -> e instanceof Expr.Column c ? input.get(c.index()) : Known.of(e.type()))
              .toList();
      case AGGREGATE -> {
        var aggregate = (Step.Aggregate) step;
        yield plus(
            aggregate.keys().stream().map(input::get).toList(),
            aggregate.calls().stream().map(Step.AggregateCall::type));
      }
      case WINDOW -> plus(input, ((Step.Window) step).calls().stream().map(WindowCall::type));
      case JOIN -> joined((Step.Join) step, input);
      case UNION -> unfixed(input);
      case ONE_ROW, COMPACT, SORT, LIMIT -> input;
      case RECURSION, WORKING_TABLE, SERIES -> throw StepKind.misplaced(step);
    };
  }

  private static List<Known> plus(List<Known> first, Stream<SqlType> more) {
    return Stream.concat(first.stream(), more.map(Known::of)).toList();
  }

  private static List<Known> filtered(List<Known> input, Expr condition) {
    List<Known> row = new ArrayList<>(input);
    for (Expr conjunct : Conjuncts.split(condition)) {
      Restriction.of(conjunct, column -> column)
          .filter(found -> found.side() == Restriction.Side.EQUAL)
          .ifPresent(r -> row.set(r.column(), new Known(row.get(r.column()).type, Optional.of(r))));
    }
    return row;
  }

  private List<Known> joined(Step.Join join, List<Known> left) {
    List<Known> row = new ArrayList<>(join.kind() == JoinKind.FULL ? unfixed(left) : left);
    List<Known> carried = join.carry().stream().map(rows.get(join.right())::get).toList();
    row.addAll(
        switch (join.kind()) {
          case INNER -> carried;
          case LEFT, FULL -> unfixed(carried);
          case MARK -> List.of(Known.of(SqlType.BOOLEAN));
          case SEMI, ANTI -> List.<Known>of();
        });
    return row;
  }

  private static List<Known> unfixed(List<Known> row) {
    return row.stream().map(column -> Known.of(column.type)).toList();
  }
}
