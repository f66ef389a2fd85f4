package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.InsertSubqueries;
import dev.tacitdb.planner.shape.Labels;
import dev.tacitdb.planner.shape.Leaves;
import dev.tacitdb.planner.shape.Returning;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Binds the rows of an INSERT: each declared column, and then the value of each subquery. */
record NewRows(Binder binder, Catalog.Table table, Shape.Insert insert) {
  /** One of its sources, and what that stores in each column. */
  private record Part(Relation rows, List<Expr> values) {}

  Relation bind() {
    List<Part> parts = new ArrayList<>();
    for (Shape.Source source : binder.shape.sources()) {
      parts.add(part(source, parts.size()));
    }
    InsertSubqueries subqueries = insert.subqueries();
    return subqueries == null ? union(parts, List.of()) : withValuesOf(subqueries, parts);
  }

  private Part part(Shape.Source source, int number) {
    List<String> names = insert.columns();
    List<Integer> targets = names.isEmpty() ? ordinals() : Names.columns(table, names);
    Relation rows =
        source instanceof Shape.Data data
            ? listed(data, targets)
            : binder.relations.bind(binder.resolve(source).rel());
    checkWidth(rows.columns().size(), names.size(), targets.size());
    var stored = new StoredValues(binder.typing, table);
    List<Expr> row = new ArrayList<>();
    for (int column : ordinals()) {
      int given = targets.indexOf(column);
      boolean omitted = given < 0 || given >= rows.columns().size();
      Operand value = omitted ? new Operand.Default() : rows.columns().get(given);
      row.add(stored.inserted(column, value, insert.overriding(), number));
    }
    return new Part(rows, row);
  }

  private Relation listed(Shape.Data data, List<Integer> targets) {
    int width = binder.shape.valuesLists().get(data.list()).width() + data.defaults().size();
    checkWidth(width, 0, targets.size());
    List<Catalog.Column> columns =
        Relation.ordinals(width).stream()
            .filter(place -> !data.defaults().contains(place))
            .map(place -> table.columns().get(targets.get(place)))
            .toList();
    Relation values = binder.inputs.values(new ValuesInput(data.list(), columns, true));
    List<Operand> cells = new ArrayList<>(values.columns());
    data.defaults().forEach(place -> cells.add(place, new Operand.Default()));
    return new Relation(values.step(), values.stored(), cells);
  }

  private Relation union(List<Part> parts, List<Integer> leftNull) {
    List<Relation> projected = new ArrayList<>();
    for (Part part : parts) {
      List<Expr> row = new ArrayList<>(part.values());
      leftNull.forEach(column -> row.set(column, new Expr.Null(row.get(column).type())));
      projected.add(binder.steps.project(part.rows(), row));
    }
    return binder.steps.union(projected);
  }

  /** A default may draw on a sequence, which nothing under a join may, so those come last. */
  private Relation withValuesOf(InsertSubqueries subqueries, List<Part> parts) {
    List<Integer> defaulted =
        ordinals().stream()
            .filter(
                column ->
                    table.rules().isGenerated(column)
                        || parts.stream().allMatch(part -> isDefault(part.values().get(column))))
            .toList();
    Relation given = union(parts, defaulted);
    RelNode query = resolve(subqueries, defaulted);
    for (RelNode scan : targetScans(query).toList()) {
      Relation read = binder.relations.bind(scan);
      List<Expr> row = new ArrayList<>(Relation.references(given.stored()));
      read.stored().stream().skip(row.size()).forEach(rowId -> row.add(new Expr.Null(rowId)));
      binder.replace(read.step(), new Step.Project(given.step(), row));
    }
    Relation rows = binder.relations.bind(query);
    List<Expr> row = new ArrayList<>(rows.columns().stream().map(binder.typing::own).toList());
    defaulted.forEach(column -> row.set(column, parts.get(0).values().get(column)));
    return binder.steps.project(rows, row);
  }

  private RelNode resolve(InsertSubqueries subqueries, List<Integer> hidden) {
    var items = new SqlNodeList(SqlParserPos.ZERO);
    for (int column : ordinals()) {
      String name = table.columns().get(column).name();
      String label = hidden.contains(column) ? Returning.NO_USERS_LABEL : name;
      items.add(Labels.as(new SqlIdentifier(name, SqlParserPos.ZERO), label));
    }
    subqueries.newRows().setSelectList(items);
    boolean mayNameHidden =
        Leaves.names(new SqlNodeList(subqueries.leaves(), SqlParserPos.ZERO)).stream()
            .map(Names::last)
            .anyMatch(table.columnNames(hidden)::contains);
    try {
      return binder.resolve(new Shape.Query(subqueries.tree())).rel();
    } catch (Refusal refusal) {
      throw mayNameHidden && refusal.state() == SqlState.UNDEFINED_COLUMN
          ? Refusal.unsupported(
              "A subquery that names a new row's column which is generated or takes its default")
          : refusal;
    }
  }

  private List<Integer> ordinals() {
    return Relation.ordinals(table.columns().size());
  }

  private static Stream<RelNode> targetScans(RelNode rel) {
    return rel instanceof TableScan scan
            && scan.getTable().getQualifiedName().get(0).equals(Shape.TARGET_SCHEMA)
        ? Stream.of(rel)
        : rel.getInputs().stream().flatMap(NewRows::targetScans);
  }

  private static boolean isDefault(Expr value) {
    return value instanceof Expr.Call call && call.operator() == Operator.DEFAULT;
  }

  private static void checkWidth(int values, int least, int most) {
    if (values < least || values > most) {
      throw new Refusal(
          SqlState.SYNTAX_ERROR, "INSERT has " + values + " values for " + most + " columns");
    }
  }
}
