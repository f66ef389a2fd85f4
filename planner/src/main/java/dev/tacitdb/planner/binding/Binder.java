package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.relational.Algebra;
import dev.tacitdb.planner.relational.Nullability;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.view.ViewSources;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the logical plan for a shape: correct as it stands, and not yet improved in any way. */
public final class Binder {
  final Catalog catalog;
  final Shape shape;
  final Steps steps = new Steps();
  final Typing typing;
  final Inputs inputs;
  final Relations relations;
  private final Map<Integer, Step> replacements = new HashMap<>();
  private @Nullable Algebra algebra;
  private boolean rowByRow;

  private Binder(Catalog catalog, Shape shape, List<@Nullable Object> arguments) {

    this.catalog = catalog;
    this.shape = shape;
    this.typing = new Typing(shape, arguments);
    this.inputs = new Inputs(steps, shape, arguments);
    this.relations = new Relations(steps, typing, inputs, catalog);
  }

  /** The arguments, like the shape's own secrets, decide nothing but the types of parameters. */
  public static Bound bind(Catalog catalog, Shape shape, List<@Nullable Object> arguments) {
    var binder = new Binder(catalog, shape, arguments);
    try {
      return binder.bind();
    } catch (MergedValues e) {
      var careful = new Binder(catalog, shape, arguments);
      careful.algebra = binder.algebra;
      careful.rowByRow = true;
      return careful.bind();
    }
  }

  private Bound bind() {
    if (shape.target() instanceof Shape.Write write) {
      return new WriteBinder(this, write).bind();
    }
    return shape.givesRows() ? reply() : lockTable();
  }

  private Bound lockTable() {
    Relation nothing = Relation.of(steps.add(new Step.OneRow()), List.of());
    return finish(nothing, new Plan.Reply(locks()), List.of());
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
    return finish(rows, new Plan.Reply(locks()), columns);
  }

  Plan.Locks locks() {
    Shape.Locks locks = shape.target().locks();
    return new Plan.Locks(
        locks.tables().stream().map(this::lockedTable).map(Catalog.Table::id).toList(),
        locks.waits(),
        locks.isStatement());
  }

  private Catalog.Table lockedTable(String name) {
    String inView = Names.VIEW_SOURCES + ".";
    return name.startsWith(inView)
        ? Objects.requireNonNull(ViewSources.of(catalog).get(name.substring(inView.length())))
        : Names.lookUp(catalog, name);
  }

  /** Plain inserts never get here, and so never wait for Calcite's validator to load. */
  Algebra.Query resolve(Shape.Source query) {
    if (algebra == null) {
      algebra = new Algebra(catalog, shape);
    }
    return algebra.resolve(((Shape.Query) query).tree(), rowByRow);
  }

  /** The new step gives columns of the same types, and its inputs come before the old one. */
  void replace(int position, Step step) {
    replacements.put(position, step);
  }

  Bound finish(Relation rows, Plan.Sink sink, List<Command.ResultColumn> columns) {
    List<Step> all = new ArrayList<>(steps.upTo(rows));
    replacements.forEach(all::set);
    var plan = new Plan(catalog.version(), List.copyOf(all), sink);
    SequencePlaces.check(plan);
    return new Bound(plan, List.copyOf(columns), typing.parameters(), inputs);
  }
}
