package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.binding.Formulas;
import dev.tacitdb.planner.shape.BareNumerics;
import dev.tacitdb.planner.shape.Environment;
import dev.tacitdb.planner.syntax.Alteration;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.Statement;
import dev.tacitdb.planner.syntax.TableDefinition;
import dev.tacitdb.planner.syntax.TypeName;
import dev.tacitdb.protocol.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Turns a statement of DDL into a command. */
public final class Definitions {
  private final Namespace names;
  private final SchemaEdit schema;

  public Definitions(Catalog catalog, Environment environment) {
    this.names = new Namespace(catalog);
    this.schema = new SchemaEdit(catalog, environment);
  }

  public Command of(Statement.Definition statement) {
    if (statement instanceof Statement.Reindex reindex) {
      return reindex(reindex);
    }
    apply(statement);
    return schema.command();
  }

  /** Makes the empty table, for a query with these columns. */
  public Command of(Statement.CreateTableAs create, List<Command.ResultColumn> results) {
    Set<String> bare = BareNumerics.in(create.query().data().tree());
    List<TableDefinition.Column> columns = new ArrayList<>();
    for (Catalog.Column column : QueryColumns.of(results, create.columns())) {
      // As if it had been declared so, or else 0::numeric would round all that is written later.
      boolean widens =
          bare.contains(results.get(columns.size()).label())
              && column.type().kind() == TypeName.DEFAULT_NUMERIC.kind()
              && column.type().scale() <= TypeName.DEFAULT_NUMERIC.scale();
      columns.add(
          new TableDefinition.Column(
              column.name(), widens ? TypeName.DEFAULT_NUMERIC : column.type(), false));
    }
    var table =
        new TableDefinition(create.name(), List.copyOf(columns), List.of(), create.options());
    return of(new Statement.CreateTable(table, create.ifNotExists()));
  }

  private void apply(Statement.Definition statement) {
    if (statement instanceof Statement.CreateTable create) {
      if (names.admits(create.table().name(), create.ifNotExists())) {
        new TableCreation(schema, create.table()).run();
      }
    } else if (statement instanceof Statement.CreateIndex create) {
      createIndex(create);
    } else if (statement instanceof Statement.CreateSequence create) {
      if (names.admits(create.name(), create.ifNotExists())) {
        new Sequences(schema).create(create.name(), create.settings());
      }
    } else if (statement instanceof Statement.CreateView create) {
      new Views(schema).create(create);
    } else if (statement instanceof Statement.Drop drop) {
      drop(drop);
    } else if (statement instanceof Statement.Truncate truncate) {
      new Truncation(schema, truncate).run();
    } else if (statement instanceof Statement.Comment comment) {
      new Comments(schema, comment.text()).on(comment.subject());
    } else if (statement instanceof Statement.Alter alter
        && (!alter.ifExists() || names.kindOf(alter.name()).isPresent())) {
      alter(alter);
    }
  }

  private Command reindex(Statement.Reindex reindex) {
    String name = reindex.name();
    names.require(reindex.kind(), name);
    Catalog.Table table = names.tableOfIndex(name).orElseGet(() -> names.table(name));
    return new Command.Reindex(names.catalog().version(), table.id());
  }

  private void createIndex(Statement.CreateIndex create) {
    Catalog.Table table = names.table(create.table());
    if (create.condition() != null) {
      Formulas.requireCondition(names.catalog(), schema.environment(), table, create.condition());
    }
    if (create.name() == null || names.admits(create.name(), create.ifNotExists())) {
      new Constraints(schema, schema.edit(table.id()))
          .addIndex(create.name(), create.columns(), create.unique());
    }
  }

  private void drop(Statement.Drop drop) {
    List<String> existing =
        drop.names().stream()
            .distinct()
            .filter(name -> names.holds(drop.kind(), name, drop.ifExists()))
            .toList();
    new Removal(schema, drop.cascades()).drop(drop.kind(), existing);
  }

  /** As in PostgreSQL, ALTER TABLE can rename anything, and set the owner of anything. */
  private void alter(Statement.Alter alter) {
    String name = alter.name();
    Statement.Kind kind =
        alter.kind() == Statement.Kind.TABLE
            ? names.kindOf(name).orElse(alter.kind())
            : alter.kind();
    names.require(kind, name);
    Alteration first = alter.alterations().get(0);
    if (first instanceof Alteration.Rename rename) {
      new Renames(schema).rename(kind, name, rename.newName());
    } else if (first instanceof Alteration.RenameColumn rename) {
      new Renames(schema).column(names.relation(name), rename.name(), rename.newName());
    } else if (first instanceof Alteration.RenameConstraint rename) {
      new Renames(schema).constraint(names.table(name), rename.name(), rename.newName());
    } else if (first instanceof Alteration.SetSequence set) {
      new Sequences(schema).alter(Names.sequence(names.catalog(), name), set.settings());
    } else if (!alter.alterations().stream().allMatch(Alteration.Nothing.class::isInstance)) {
      new TableAlteration(schema, schema.edit(names.table(name).id())).run(alter.alterations());
    }
  }
}
