package dev.tacitdb.planner.optimize.access;

import dev.tacitdb.planner.optimize.logical.Conjuncts;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import dev.tacitdb.protocol.plan.StepInputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What is known about each column of a plan's steps. */
public final class StepColumns {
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

  public StepColumns(Draft draft, Catalog catalog) {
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
    if (step instanceof Step.TableRead read) {
      Catalog.Table table = catalog.table(read.table());
      return read.columns().stream().map(ordinal -> Known.of(table.typeAt(ordinal))).toList();
    } else if (step instanceof Step.Values values) {
      return values.types().stream().map(Known::of).toList();
    } else if (step instanceof Step.OneRow) {
      return List.of();
    }
    List<Known> input = rows.get(StepInputs.of(step).get(0));
    if (step instanceof Step.Filter filter) {
      return filtered(input, filter.condition());
    } else if (step instanceof Step.Project project) {
      return project.expressions().stream()
          .map(e -> e instanceof Expr.Column c ? input.get(c.index()) : Known.of(e.type()))
          .toList();
    } else if (step instanceof Step.Aggregate aggregate) {
      List<Known> row = new ArrayList<>(aggregate.keys().stream().map(input::get).toList());
      aggregate.calls().forEach(call -> row.add(Known.of(call.type())));
      return row;
    } else if (step instanceof Step.Window window) {
      List<Known> row = new ArrayList<>(input);
      window.calls().forEach(call -> row.add(Known.of(call.type())));
      return row;
    } else if (step instanceof Step.Join join) {
      return joined(join, input);
    }
    return step instanceof Step.Union ? unfixed(input) : input;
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
