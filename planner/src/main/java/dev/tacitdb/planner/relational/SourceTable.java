package dev.tacitdb.planner.relational;

import dev.tacitdb.planner.shape.Opaque;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.planner.shape.ValuesList;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.view.ViewSources;
import dev.tacitdb.protocol.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.AbstractTable;

/** A table as Calcite sees it: column names, and nothing else. */
public final class SourceTable extends AbstractTable {
  private static final String ROW_ID = "row id\0";

  /** Where the rows are. */
  public sealed interface Origin {}

  public record Stored(Catalog.Table table, String alias) implements Origin {}

  /** One of the statement's VALUES lists. */
  public record Listed(int list) implements Origin {}

  private final Origin origin;
  private final List<String> columns;

  private SourceTable(Origin origin, List<String> columns) {
    this.origin = origin;
    this.columns = columns;
  }

  public static Origin origin(TableScan scan) {
    return scan.getTable().unwrapOrThrow(SourceTable.class).origin;
  }

  Origin origin() {
    return origin;
  }

  /** The alias joins the table's names, or Calcite would take two scans of it for one. */
  static RelOptTable aliased(RelOptTable table, String alias) {
    SourceTable source = table.unwrapOrThrow(SourceTable.class);
    if (!(source.origin instanceof Stored stored)) {
      return table;
    }
    List<String> names =
        Stream.concat(table.getQualifiedName().stream(), Stream.of(alias)).toList();
    var renamed = new SourceTable(new Stored(stored.table(), alias), source.columns);
    return RelOptTableImpl.create(
        table.getRelOptSchema(), table.getRowType(), names, renamed, type -> null);
  }

  static CalciteSchema schemas(Catalog catalog, Shape shape) {
    CalciteSchema root = CalciteSchema.createRootSchema(false, false);
    CalciteSchema stored = root.add(Names.SCHEMA, new AbstractSchema());
    CalciteSchema targets = root.add(Shape.TARGET_SCHEMA, new AbstractSchema());
    CalciteSchema values = root.add(Shape.VALUES_SCHEMA, new AbstractSchema());
    for (Catalog.Table table : catalog.tables()) {
      List<String> names = table.columnNames();
      List<String> withRowId = new ArrayList<>(names);
      if (table.primaryKey().isEmpty()) {
        withRowId.add(ROW_ID);
      }
      stored.add(table.name(), new SourceTable(new Stored(table, table.name()), names));
      targets.add(table.name(), new SourceTable(new Stored(table, table.name()), withRowId));
    }
    CalciteSchema known = root.add(Names.VIEW_SOURCES, new AbstractSchema());
    ViewSources.of(catalog)
        .forEach(
            (name, table) ->
                known.add(
                    name, new SourceTable(new Stored(table, table.name()), table.columnNames())));
    for (int list = 0; list < shape.valuesLists().size(); list++) {
      int width = shape.valuesLists().get(list).width();
      List<String> names = IntStream.range(0, width).mapToObj(ValuesList::columnName).toList();
      values.add(Integer.toString(list), new SourceTable(new Listed(list), names));
    }
    return root;
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    RelDataTypeFactory.Builder row = types.builder();
    columns.forEach(name -> row.add(name, Opaque.anyType(types)));
    return row.build();
  }
}
