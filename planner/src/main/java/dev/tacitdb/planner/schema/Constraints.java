package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.binding.Formulas;
import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Constraint;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Note;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SchemaChanges;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds constraints and indexes to a table. */
record Constraints(SchemaEdit schema, TableEdit edit) {
  /** Keys come first, since a foreign key may refer to one of them. */
  void addAll(List<Constraint> constraints) {
    for (Constraint constraint : constraints) {
      if (constraint instanceof Constraint.Key key) {
        addKey(key);
      }
    }
    for (Constraint constraint : constraints) {
      if (constraint instanceof Constraint.Check check) {
        addCheck(check.name(), check.condition(), schema.environment().now());
      } else if (constraint instanceof Constraint.ForeignKey key) {
        resolve(key);
      }
    }
  }

  void addIndex(@Nullable String name, List<String> columnNames, boolean unique) {
    List<Integer> columns = keyColumns(edit.table(), columnNames.stream().distinct().toList());
    String chosen = name != null ? name : names().invent(edit.table(), columns, "idx");
    if (unique) {
      requireComparable(columns);
    }
    edit.indexes().add(new Catalog.Index(chosen, columns, unique), null);
  }

  void setPrimaryKey(Constraint.Key key) {
    List<Integer> columns = keyColumns(edit.table(), key.columns());
    requireComparable(columns);
    edit.setPrimaryKey(keyName(key, List.of(), "pkey"), columns);
  }

  void addCheck(@Nullable String given, String condition, ZonedDateTime written) {
    Catalog.Table table = edit.table();
    SchemaChanges.Formula formula =
        Formulas.check(schema.catalog(), schema.environment(), table, condition, written);
    List<Integer> used = Formulas.columnsOf(formula);
    String name = names().forConstraint(table, given, used.size() == 1 ? used : List.of(), "check");
    edit.addCheck(name, formula);
    schema.note(
        table.id(),
        note ->
            note.with(Note.Topic.CONDITION, name, condition)
                .with(Note.Topic.CHECK_WRITTEN, name, written.toString()));
  }

  void addForeignKey(Rules.ForeignKey key) {
    Catalog.Table table = edit.table();
    Rules.Reference reference = key.reference();
    Catalog.Table parent = schema.catalog().table(reference.parent());
    for (int i = 0; i < reference.columns().size(); i++) {
      checkTypes(
          table.columns().get(reference.columns().get(i)),
          parent.columns().get(reference.parentColumns().get(i)));
    }
    edit.foreignKeys().add(key, null);
  }

  /** Equal intervals can differ in their words. */
  void requireComparable(List<Integer> key) {
    List<Catalog.Column> columns = edit.table().columns();
    if (key.stream()
        .anyMatch(column -> columns.get(column).type().kind() == SqlType.Kind.INTERVAL)) {
      throw Refusal.unsupported("A key of type INTERVAL");
    }
  }

  /** The name of a key is also that of its index. */
  private String keyName(Constraint.Key key, List<Integer> columns, String suffix) {
    if (key.name() != null) {
      names().admits(key.name(), false);
    }
    return names().forConstraint(edit.table(), key.name(), columns, suffix);
  }

  private void addKey(Constraint.Key key) {
    if (!key.primary()) {
      List<Integer> columns = keyColumns(edit.table(), key.columns());
      requireComparable(columns);
      edit.indexes()
          .add(new Catalog.Index(keyName(key, columns, "key"), columns, true, true), null);
    } else if (edit.table().primaryKey().isEmpty()) {
      setPrimaryKey(key);
    } else {
      throw new Refusal(
          SqlState.INVALID_TABLE_DEFINITION,
          "Table \"" + edit.table().name() + "\" can have one primary key only");
    }
  }

  private void resolve(Constraint.ForeignKey key) {
    Catalog.Table table = edit.table();
    Catalog.Table parent = names().table(key.parent());
    List<Integer> columns = keyColumns(table, key.columns());
    List<Integer> parentColumns = referencedKey(parent, key.parentColumns());
    if (columns.size() != parentColumns.size()) {
      throw new Refusal(
          SqlState.INVALID_FOREIGN_KEY,
          "A foreign key must have as many columns as the key it refers to");
    }
    if (key.onDelete() == Rules.Action.SET_DEFAULT || key.onUpdate() == Rules.Action.SET_DEFAULT) {
      checkDefaults(table, columns);
    }
    addForeignKey(
        new Rules.ForeignKey(
            names().forConstraint(table, key.name(), columns, "fkey"),
            new Rules.Reference(
                columns, parent.id(), parentColumns, key.onDelete(), key.onUpdate())));
  }

  private static List<Integer> referencedKey(Catalog.Table parent, List<String> names) {
    if (names.isEmpty() && parent.primaryKey().isEmpty()) {
      throw new Refusal(
          SqlState.UNDEFINED_OBJECT,
          "Table \"" + parent.name() + "\" has no primary key to refer to");
    }
    List<Integer> columns =
        names.isEmpty()
            ? parent.primaryKey()
            : names.stream().map(name -> Names.column(parent, name)).toList();
    if (Set.copyOf(columns).size() < columns.size() || parent.uniqueKey(columns).isEmpty()) {
      throw new Refusal(
          SqlState.INVALID_FOREIGN_KEY,
          "Table \"%s\" has no primary or unique key on (%s)"
              .formatted(parent.name(), String.join(", ", names)));
    }
    return columns;
  }

  private static void checkTypes(Catalog.Column child, Catalog.Column parent) {
    SqlType a = child.type();
    SqlType b = parent.type();
    boolean sameScale = a.kind().isExact() && b.kind().isExact() && a.scale() == b.scale();
    if (a.equals(b) || sameScale || (a.kind().isText() && b.kind().isText())) {
      return;
    }
    String key =
        "A foreign key from \"%s\" of %s to \"%s\" of %s"
            .formatted(child.name(), a, parent.name(), b);
    throw Types.common(a, b).isPresent()
        ? Refusal.unsupported(key)
        : new Refusal(SqlState.DATATYPE_MISMATCH, key + " cannot compare its values");
  }

  private static void checkDefaults(Catalog.Table table, List<Integer> columns) {
    for (Rules.Default rule : table.rules().defaults()) {
      if (columns.contains(rule.column()) && !rule.sequences().isEmpty()) {
        throw Refusal.unsupported("SET DEFAULT on a column whose default calls nextval");
      }
    }
  }

  private static List<Integer> keyColumns(Catalog.Table table, List<String> names) {
    if (names.size() > Limits.KEY_COLUMNS) {
      throw new Refusal(
          SqlState.TOO_MANY_COLUMNS,
          "An index or a foreign key can have at most " + Limits.KEY_COLUMNS + " columns");
    }
    return Names.columns(table, names);
  }

  private Namespace names() {
    return schema.names();
  }
}
