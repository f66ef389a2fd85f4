package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Constraint;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.TableDefinition;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** CREATE TABLE. */
record TableCreation(SchemaEdit schema, TableDefinition definition) {
  void run() {
    Optional<Constraint.Key> primary = keys().filter(Constraint.Key::primary).findFirst();
    List<String> keyNames = primary.map(Constraint.Key::columns).orElse(List.of());
    List<TableDefinition.Column> defined =
        definition.elements().stream().flatMap(this::columnsOf).toList();
    List<Catalog.Column> columns = columns(defined, keyNames);
    List<Integer> key =
        Names.columns(new Catalog.Table(0, definition.name(), columns, List.of(), 0), keyNames);
    TableEdit edit = schema.createTable(definition.name(), columns, key);
    edit.setOptions(definition.options());

    var constraints = new Constraints(schema, edit);
    List<Constraint> others = new ArrayList<>(definition.constraints());
    if (primary.isPresent()) {
      constraints.setPrimaryKey(primary.get());
      others.remove(primary.get());
    }
    for (int column = 0; column < columns.size(); column++) {
      new Defaults(schema, edit).set(column, defined.get(column).filling());
    }
    constraints.addAll(withoutRepeatedKeys(others, keyNames));
  }

  static void requireColumnCount(int count) {
    if (count > Limits.COLUMNS) {
      throw new Refusal(
          SqlState.TOO_MANY_COLUMNS, "A table can have at most " + Limits.COLUMNS + " columns");
    }
    if (count == 0) {
      throw Refusal.unsupported("A table with no columns");
    }
  }

  private Stream<Constraint.Key> keys() {
    return definition.constraints().stream()
        .filter(Constraint.Key.class::isInstance)
        .map(Constraint.Key.class::cast);
  }

  private Stream<TableDefinition.Column> columnsOf(TableDefinition.Element element) {
    if (!(element instanceof TableDefinition.Like like)) {
      return Stream.of((TableDefinition.Column) element);
    }
    return schema.names().relation(like.relation()).columns().stream()
        .map(c -> new TableDefinition.Column(c.name(), c.type(), !c.nullable()));
  }

  private static List<Catalog.Column> columns(
      List<TableDefinition.Column> defined, List<String> key) {
    requireColumnCount(defined.size());
    Set<String> seen = new HashSet<>();
    List<Catalog.Column> columns = new ArrayList<>();
    for (TableDefinition.Column column : defined) {
      if (!seen.add(column.name())) {
        throw Names.repeated(column.name());
      }
      boolean nullable = !column.notNull() && !key.contains(column.name());
      columns.add(
          new Catalog.Column(
              column.name(), column.type(), nullable, column.type().words(), column.encoding()));
    }
    return List.copyOf(columns);
  }

  /** Each key costs every write a search, so one that has no name and adds nothing is left out. */
  private static List<Constraint> withoutRepeatedKeys(
      List<Constraint> constraints, List<String> primaryKey) {
    Set<List<String>> seen = new HashSet<>(Set.of(primaryKey));
    List<Constraint> kept = new ArrayList<>();
    for (Constraint constraint : constraints) {
      boolean repeats =
          constraint instanceof Constraint.Key key && !key.primary() && !seen.add(key.columns());
      if (!repeats || constraint.name() != null) {
        kept.add(constraint);
      }
    }
    return kept;
  }
}
