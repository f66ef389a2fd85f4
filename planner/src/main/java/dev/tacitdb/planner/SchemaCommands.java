package dev.tacitdb.planner;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.Statement;
import dev.tacitdb.planner.syntax.TableDefinition;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;

/** Checks the statements that act on whole tables against the catalog. */
final class SchemaCommands {
  private SchemaCommands() {}

  static Command of(Statement statement, Catalog catalog) {
    if (statement instanceof Statement.CreateTable create) {
      return create(create.table(), create.ifNotExists(), catalog);
    }
    if (statement instanceof Statement.DropTables drop) {
      List<Integer> tables = ids(drop.tables(), drop.ifExists(), catalog);
      return tables.isEmpty()
          ? new Command.Done()
          : new Command.DropTables(catalog.version(), tables);
    }
    if (statement instanceof Statement.Vacuum vacuum) {
      return new Command.Vacuum(
          catalog.version(),
          vacuum.tables().isEmpty()
              ? catalog.tables().stream().map(Catalog.Table::id).toList()
              : ids(vacuum.tables(), false, catalog));
    }
    ((Statement.Analyze) statement)
        .tables()
        .forEach(name -> Names.lookUp(catalog, Names.table(name)));
    return new Command.Done();
  }

  private static Command create(TableDefinition table, boolean ifNotExists, Catalog catalog) {
    if (catalog.table(table.name()).isEmpty()) {
      return new Command.CreateTable(
          catalog.version(), table.name(), table.columns(), table.primaryKey());
    }
    if (ifNotExists) {
      return new Command.Done();
    }
    throw new Refusal(SqlState.DUPLICATE_TABLE, "Table \"" + table.name() + "\" already exists");
  }

  private static List<Integer> ids(List<SqlIdentifier> names, boolean ifExists, Catalog catalog) {
    return names.stream()
        .map(Names::table)
        .distinct()
        .filter(name -> !ifExists || catalog.table(name).isPresent())
        .map(name -> Names.lookUp(catalog, name).id())
        .toList();
  }
}
