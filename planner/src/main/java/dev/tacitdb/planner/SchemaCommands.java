package dev.tacitdb.planner;

import dev.tacitdb.planner.access.Privilege;
import dev.tacitdb.planner.access.UserNames;
import dev.tacitdb.planner.binding.Binder;
import dev.tacitdb.planner.schema.Definitions;
import dev.tacitdb.planner.shape.Environment;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.Statement;
import dev.tacitdb.planner.value.TypedNull;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** Checks the statements that act on whole tables against the catalog. */
final class SchemaCommands {
  private SchemaCommands() {}

  static Command of(
      ParsedStatement parsed,
      List<@Nullable Object> arguments,
      Catalog catalog,
      Environment environment,
      Mode mode) {
    return parsed.statement() instanceof Statement.CreateTableAs create
        ? createFilled(create, arguments, catalog, environment)
        : of(parsed.statement(), catalog, environment, mode);
  }

  static Command of(Statement statement, Catalog catalog, Environment environment, Mode mode) {
    if (statement instanceof Statement.Definition definition) {
      return new Definitions(catalog, environment).of(definition);
    }
    if (statement instanceof Statement.Vacuum vacuum) {
      var targets = new VacuumTargets(catalog, mode);
      return new Command.Vacuum(
          catalog.version(),
          vacuum.tables().isEmpty() ? targets.all() : targets.named(ids(vacuum.tables(), catalog)));
    }
    if (statement instanceof Statement.Grant grant) {
      return grant(grant, catalog);
    }
    ((Statement.Analyze) statement).tables().forEach(name -> Names.relation(catalog, name));
    return new Command.Done();
  }

  private static Command createFilled(
      Statement.CreateTableAs create,
      List<@Nullable Object> arguments,
      Catalog catalog,
      Environment environment) {
    Shape query =
        new ParsedStatement(create.query().data(), environment).against(catalog).freshShape();
    List<Command.ResultColumn> columns =
        Binder.bind(catalog, query, TypedNull.asSpecimens(arguments)).columns();
    Command creation = new Definitions(catalog, environment).of(create, columns);
    if (!create.withData() || !(creation instanceof Command.ChangeSchema change)) {
      return creation;
    }
    String names =
        Names.lookUp(change.after(), create.name()).columnNames().stream()
            .map(Names::quoted)
            .collect(Collectors.joining(", "));
    String insert =
        "INSERT INTO %s (%s) %s"
            .formatted(Names.quoted(create.name()), names, create.query().text());
    // In this catalog information_schema does not have the new table yet.
    return new Command.CreateFilled(
        change, new ParsedStatement(insert, environment).against(catalog));
  }

  /** The owner is left out: like PostgreSQL's superuser, they may do anything regardless. */
  private static Command grant(Statement.Grant grant, Catalog catalog) {
    int bits = Privilege.bits(grant.privileges());
    return new UserCommand.Grant(
        catalog.version(),
        ids(grant.tables(), catalog),
        grant.revokes() ? 0 : bits,
        grant.revokes() ? bits : 0,
        grant.users().stream().filter(user -> !user.equals(UserNames.OWNER)).toList());
  }

  private static List<Integer> ids(Statement.Tables objects, Catalog catalog) {
    if (objects instanceof Statement.Sequences named) {
      List<Catalog.Sequence> sequences =
          named.names().isEmpty()
              ? catalog.sequences()
              : named.names().stream().map(name -> Names.sequence(catalog, name)).toList();
      return sequences.stream().map(Catalog.Sequence::id).toList();
    }
    return objects instanceof Statement.NamedTables named
        ? named.names().stream().map(name -> Names.relation(catalog, name).id()).distinct().toList()
        : catalog.relations().stream().map(Catalog.Relation::id).toList();
  }

  /** As in PostgreSQL, VACUUM passes over a view. */
  private static List<Integer> ids(List<SqlIdentifier> names, Catalog catalog) {
    return names.stream()
        .map(name -> Names.relation(catalog, name))
        .filter(Catalog.Table.class::isInstance)
        .map(Catalog.Relation::id)
        .distinct()
        .toList();
  }
}
