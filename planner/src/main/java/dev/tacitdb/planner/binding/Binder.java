package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.relational.Algebra;
import dev.tacitdb.planner.relational.Nullability;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the logical plan for a shape: correct as it stands, and not yet improved in any way. */
public final class Binder {
  private final Catalog catalog;
  private final Shape shape;
  private final Steps steps = new Steps();
  private final Typing typing;
  private final Inputs inputs;
  private final Relations relations;
  private @Nullable Algebra algebra;

  private Binder(Catalog catalog, Shape shape, List<@Nullable Object> arguments) {
    List<@Nullable Object> secrets = new ArrayList<>();
    shape.secrets().forEach(secret -> secrets.add(secret.value(arguments)));
    this.catalog = catalog;
    this.shape = shape;
    this.typing = new Typing(secrets);
    this.inputs = new Inputs(steps, shape, arguments);
    this.relations = new Relations(steps, typing, inputs);
  }

  /** The arguments, like the shape's own secrets, decide nothing but the types of parameters. */
  public static Bound bind(Catalog catalog, Shape shape, List<@Nullable Object> arguments) {
    var binder = new Binder(catalog, shape, arguments);
    if (shape.target() instanceof Shape.Insert insert) {
      return binder.insert(Names.lookUp(catalog, insert.table()), insert.columns());
    }
    if (shape.target() instanceof Shape.Update update) {
      return binder.update(Names.lookUp(catalog, update.table()), update.columns());
    }
    if (shape.target() instanceof Shape.Delete delete) {
      return binder.delete(Names.lookUp(catalog, delete.table()));
    }
    return binder.reply();
  }

  private Bound reply() {
    Algebra.Query query = resolve(shape.sources().get(0));
    Relation rows = relations.bindTyped(query.rel());
    List<Command.ResultColumn> columns = new ArrayList<>();
    for (Algebra.Output output : query.outputs()) {
      int i = columns.size();
      columns.add(
          new Command.ResultColumn(
              output.label(),
              rows.stored().get(i),
              Nullability.isNullable(query.rel(), i),
              output.table(),
              output.column()));
    }
    return finish(rows, new Plan.Reply(), columns);
  }

  private Bound insert(Catalog.Table table, List<String> names) {
    List<Integer> targets =
        names.isEmpty() ? Relation.ordinals(table.columns().size()) : ordinals(table, names);
    List<Relation> parts = new ArrayList<>();
    for (Shape.Source source : shape.sources()) {
      Relation rows =
          source instanceof Shape.Data data
              ? listed(data.list(), table, targets)
              : relations.bind(resolve(source).rel());
      checkWidth(rows.columns().size(), names.size(), targets.size());
      List<Expr> row = new ArrayList<>();
      for (Catalog.Column column : table.columns()) {
        int given = targets.indexOf(row.size());
        boolean omitted = given < 0 || given >= rows.columns().size();
        row.add(typing.assign(omitted ? new Operand.Null() : rows.columns().get(given), column));
      }
      parts.add(steps.project(rows, row));
    }
    return finish(steps.union(parts), new Plan.Insert(table.id()), List.of());
  }

  private Relation listed(int list, Catalog.Table table, List<Integer> targets) {
    int width = shape.valuesLists().get(list).width();
    checkWidth(width, 0, targets.size());
    var columns = targets.stream().limit(width).map(table.columns()::get).toList();
    return inputs.values(new ValuesInput(list, columns, true));
  }

  private Bound update(Catalog.Table table, List<String> names) {
    List<Integer> targets = ordinals(table, names);
    Relation rows = relations.bind(resolve(shape.sources().get(0)).rel());
    int oldWidth = rows.columns().size() - targets.size();
    List<Expr> row = new ArrayList<>();
    rows.columns().subList(0, oldWidth).forEach(old -> row.add(typing.own(old)));
    for (int target : targets) {
      row.add(typing.assign(rows.columns().get(row.size()), table.columns().get(target)));
    }
    return finish(steps.project(rows, row), new Plan.Update(table.id(), targets), List.of());
  }

  private Bound delete(Catalog.Table table) {
    Relation rows = relations.bind(resolve(shape.sources().get(0)).rel());
    List<Expr> key = table.storageKey().stream().map(rows.columns()::get).map(typing::own).toList();
    return finish(steps.project(rows, key), new Plan.Delete(table.id()), List.of());
  }

  /** Plain inserts never get here, and so never wait for Calcite's validator to load. */
  private Algebra.Query resolve(Shape.Source query) {
    if (algebra == null) {
      algebra = new Algebra(catalog, shape);
    }
    return algebra.resolve(((Shape.Query) query).tree());
  }

  private Bound finish(Relation rows, Plan.Sink sink, List<Command.ResultColumn> columns) {
    var plan = new Plan(catalog.version(), steps.upTo(rows), sink);
    return new Bound(plan, List.copyOf(columns), typing.parameters(), inputs);
  }

  private static void checkWidth(int values, int least, int most) {
    if (values < least || values > most) {
      throw new Refusal(
          SqlState.SYNTAX_ERROR, "INSERT has " + values + " values for " + most + " columns");
    }
  }

  private static List<Integer> ordinals(Catalog.Table table, List<String> names) {
    List<String> declared = table.columns().stream().map(Catalog.Column::name).toList();
    List<Integer> ordinals = new ArrayList<>();
    for (String name : names) {
      int ordinal = declared.indexOf(name);
      if (ordinal < 0) {
        throw new Refusal(
            SqlState.UNDEFINED_COLUMN,
            "Table \"" + table.name() + "\" has no column \"" + name + "\"");
      }
      if (ordinals.contains(ordinal)) {
        throw new Refusal(SqlState.DUPLICATE_COLUMN, "Column \"" + name + "\" is named twice");
      }
      ordinals.add(ordinal);
    }
    return ordinals;
  }
}
