package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.relational.Algebra;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;

/** Binds an INSERT, an UPDATE or a DELETE. */
final class WriteBinder {
  private final Binder binder;
  private final Typing typing;
  private final Expressions expressions;
  private final Shape.Write write;
  private final Catalog.Table table;
  private final StoredValues stored;

  WriteBinder(Binder binder, Shape.Write write) {
    this.binder = binder;
    this.typing = binder.typing;
    this.expressions = new Expressions(typing, binder.catalog);
    this.write = write;
    this.table = Names.lookUp(binder.catalog, write.table());
    this.stored = new StoredValues(typing, table);
  }

  Bound bind() {
    return write instanceof Shape.Insert insert ? insert(insert) : updateOrDelete();
  }

  private Bound insert(Shape.Insert insert) {
    Relation rows = new NewRows(binder, table, insert).bind();
    List<Expr> row = Relation.references(rows.stored());
    var returned = new ReturnedColumns(typing, table, write.returning(), row, column -> column);
    List<SqlNode> leaves = insert.subqueries() == null ? List.of() : insert.subqueries().leaves();
    IdentityHashMap<SqlNode, Expr> subqueries = new IdentityHashMap<>();
    for (int i = 0; i < leaves.size(); i++) {
      subqueries.put(leaves.get(i), row.get(table.columns().size() + i));
    }
    returned.carry(subqueries);
    Plan.Conflict conflict =
        insert.conflict() == null
            ? null
            : new Conflicts(typing, expressions, table, insert.returning().alias(), subqueries)
                .bind(insert.conflict(), binder.shape.isSetOriented());
    int clock = clock(conflict == null ? List.of(table) : binder.catalog.tables());
    var sink =
        new Plan.Insert(table.id(), clock, conflict, returned.bind(expressions), binder.locks());
    return finish(rows, sink, returned);
  }

  private Bound updateOrDelete() {
    List<Integer> targets = new ArrayList<>();
    if (write instanceof Shape.Update update) {
      targets.addAll(StoredValues.assigned(table, update.columns()));
      refuseStaleGenerated();
    }
    Algebra.Query query = binder.resolve(binder.shape.sources().get(0));
    Relation rows = binder.relations.bind(query.rel());
    int width = StoredValues.width(table);
    List<Expr> old = rows.columns().subList(0, width).stream().map(typing::own).toList();
    List<Expr> row = new ArrayList<>(old);
    for (int target : targets) {
      row.add(stored.updated(target, rows.columns().get(row.size())));
    }
    List<ReturnedColumns.Found> found =
        IntStream.range(row.size(), rows.columns().size())
            .mapToObj(i -> new ReturnedColumns.Found(rows.columns().get(i), query.outputs().get(i)))
            .toList();
    for (int column : StoredValues.implied(table, targets)) {
      targets.add(column);
      row.add(stored.updated(column, new Operand.Default()));
    }
    if (write instanceof Shape.Delete) {
      row.clear();
      table.storageKey().forEach(column -> row.add(old.get(column)));
    }
    IntUnaryOperator written =
        column ->
            targets.contains(column)
                ? width + targets.indexOf(column)
                : Positions.in(row, old.get(column));
    var returned = new ReturnedColumns(typing, table, write.returning(), row, written);
    returned.carry(found);
    List<Expr> returning = returned.bind(expressions);
    int clock = clock(binder.catalog.tables());
    boolean joined = write.returning().joined();
    Plan.Write sink =
        write instanceof Shape.Delete
            ? new Plan.Delete(table.id(), clock, joined, returning, binder.locks())
            : new Plan.Update(table.id(), targets, clock, joined, returning, binder.locks());
    return finish(binder.steps.project(rows, row), sink, returned);
  }

  /** A subquery runs with the query, where a generated column still has its old value. */
  private void refuseStaleGenerated() {
    List<String> generated = table.columnNames(table.rules().generatedColumns());
    if (!generated.isEmpty() && write.returning().subqueryNames().anyMatch(generated::contains)) {
      throw Refusal.unsupported("A subquery in RETURNING that names a generated column");
    }
  }

  private Bound finish(Relation rows, Plan.Write sink, ReturnedColumns returned) {
    sink.withReturning(List.of()).expressions().stream()
        .flatMap(Expr::terms)
        .filter(term -> term instanceof Expr.Call call && call.operator().isDriverOnly())
        .findAny()
        .ifPresent(
            call -> {
              throw Refusal.unsupported(((Expr.Call) call).operator() + " in ON CONFLICT");
            });
    return binder.finish(rows, sink, returned.columns());
  }

  /** The parameter for the time, if any of the tables that a write may reach could ask for it. */
  private int clock(List<Catalog.Table> reach) {
    return reach.stream().anyMatch(reached -> reached.rules().timed())
        ? typing.zone().index()
        : Plan.NO_CLOCK;
  }
}
