package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.Renaming;
import dev.tacitdb.planner.syntax.Statement;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Note;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.View;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Renames things, and keeps the texts that are about them or that name them in step. */
record Renames(SchemaEdit schema) {
  void rename(Statement.Kind kind, String name, String newName) {
    Namespace names = schema.names();
    names.admits(newName, false);
    switch (kind) {
      case TABLE -> table(names.table(name), newName);
      case VIEW -> schema.put(names.catalog().view(name).orElseThrow().withName(newName));
      case SEQUENCE -> sequence(Names.sequence(names.catalog(), name), newName);
      case INDEX -> index(names.tableOfIndex(name).orElseThrow(), name, newName);
    }
  }

  void column(Catalog.Relation relation, String name, String newName) {
    int ordinal = Names.column(relation, name);
    if (relation.columnNames().contains(newName)) {
      throw Namespace.takenColumn(relation, newName);
    }
    List<Catalog.Column> columns = new ArrayList<>(relation.columns());
    columns.set(ordinal, columns.get(ordinal).withName(newName));
    schema.note(
        relation.id(),
        note ->
            note.renamed(Note.Topic.COLUMN_COMMENT, name, newName)
                .renamed(Note.Topic.DEFAULT_WRITTEN, name, newName));
    if (relation instanceof View view) {
      schema.put(view.withColumns(columns));
    } else if (relation instanceof Catalog.Table table) {
      for (Catalog.Sequence owned : schema.catalog().sequencesOf(table, ordinal)) {
        new Sequences(schema).setOwner(owned, table.id(), newName);
      }
      schema.edit(table.id()).setColumn(ordinal, columns.get(ordinal));
      restateFormulas(table, condition -> Renaming.column(condition, name, newName));
    }
  }

  void constraint(Catalog.Table table, String name, String newName) {
    Namespace.requireConstraint(table, name);
    if (isKey(table, name)) {
      rename(Statement.Kind.INDEX, name, newName);
      return;
    }
    renameConstraintTexts(table, name, newName);
    TableEdit edit = schema.edit(table.id());
    edit.checks()
        .restate(c -> c.name().equals(name) ? new Rules.Check(newName, c.timed(), c.columns()) : c);
    edit.foreignKeys()
        .restate(
            key -> key.name().equals(name) ? new Rules.ForeignKey(newName, key.reference()) : key);
  }

  private void table(Catalog.Table table, String newName) {
    schema.edit(table.id()).rename(newName);
    restateFormulas(table, condition -> Renaming.table(condition, table.name(), newName));
  }

  /** A key has the name of its index. */
  private void index(Catalog.Table table, String name, String newName) {
    if (isKey(table, name)) {
      renameConstraintTexts(table, name, newName);
    }
    schema.note(table.id(), note -> note.renamed(Note.Topic.INDEX_COMMENT, name, newName));
    TableEdit edit = schema.edit(table.id());
    if (table.rules().keyName().equals(name)) {
      edit.setPrimaryKey(newName, table.primaryKey());
    }
    edit.indexes()
        .restate(
            i ->
                i.name().equals(name)
                    ? new Catalog.Index(newName, i.columns(), i.unique(), i.constraint())
                    : i);
  }

  private void sequence(Catalog.Sequence old, String newName) {
    schema.put(new Catalog.Sequence(old.id(), newName, old.owner(), old.options()));
    for (Catalog.Table table : schema.catalog().tables()) {
      for (Rules.Default rule : table.rules().defaults()) {
        if (rule.sequences().contains(old.id())) {
          new Defaults(schema, schema.edit(table.id()))
              .bind(
                  rule.column(),
                  rule.identity(),
                  Renaming.sequence(rule.text(), old.name(), newName));
        }
      }
    }
  }

  private void renameConstraintTexts(Catalog.Table table, String name, String newName) {
    schema.names().forConstraint(table, newName, List.of(), "");
    schema.note(
        table.id(),
        note ->
            note.renamed(Note.Topic.CONSTRAINT_COMMENT, name, newName)
                .renamed(Note.Topic.CONDITION, name, newName)
                .renamed(Note.Topic.CHECK_WRITTEN, name, newName));
  }

  private void restateFormulas(Catalog.Table table, UnaryOperator<String> change) {
    for (Rules.Default rule : table.rules().generated()) {
      new Generations(schema, schema.edit(table.id()))
          .set(rule.column(), change.apply(rule.text()));
    }
    for (Rules.Check check : table.rules().checks()) {
      schema.note(
          table.id(),
          note ->
              note.with(
                  Note.Topic.CONDITION,
                  check.name(),
                  note.text(Note.Topic.CONDITION, check.name()).map(change).orElseThrow()));
    }
  }

  private static boolean isKey(Catalog.Table table, String name) {
    return table.allIndexes().stream().anyMatch(key -> key.constraint() && key.name().equals(name));
  }
}
