package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.Statement;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Note;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.View;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Drops things. What depends on one stands in the way, or with CASCADE goes too. */
record Removal(SchemaEdit schema, boolean cascades) {
  void drop(Statement.Kind kind, List<String> names) {
    for (String name : names) {
      Namespace space = schema.names();
      switch (kind) {
        case TABLE -> schema.dropTable(space.idOf(name));
        case VIEW -> schema.dropView(space.idOf(name));
        case SEQUENCE -> dropSequence(Names.sequence(space.catalog(), name));
        case INDEX -> dropIndex(space.tableOfIndex(name).orElseThrow(), name);
      }
    }
    dropDependents();
  }

  void dropConstraint(TableEdit edit, String name) {
    Catalog.Table table = edit.table();
    if (table.rules().keyName().equals(name)) {
      edit.dropPrimaryKey();
      // A view may group by the key, and give other columns.
      dropViews(new Views(schema).broken(table));
    }
    edit.indexes().drop(index -> index.constraint() && index.name().equals(name));
    edit.checks().drop(check -> check.name().equals(name));
    edit.foreignKeys().drop(key -> key.name().equals(name));
    dropDependents();
  }

  void dropColumn(TableEdit edit, int column) {
    String name = edit.table().columns().get(column).name();
    for (String generated : Generations.readersOf(edit.table(), column)) {
      requireCascade("Generated column \"" + generated + "\"");
      dropUnreadColumn(edit, Names.column(edit.table(), generated));
    }
    dropUnreadColumn(edit, Names.column(edit.table(), name));
  }

  private void dropUnreadColumn(TableEdit edit, int column) {
    Catalog before = schema.catalog();
    Catalog.Table table = edit.table();
    var views = new Views(schema);
    dropViews(views.using(table, column));
    dropOrphanedViews();
    views.forget(table, column);
    before.sequencesOf(table, column).forEach(sequence -> schema.dropSequence(sequence.id()));
    edit.dropColumn(column);
    for (Catalog.Table child : schema.catalog().tables()) {
      for (Rules.ForeignKey key : child.rules().foreignKeys()) {
        Rules.Reference reference = key.reference();
        if (reference.parent() != table.id()) {
          continue;
        }
        if (reference.parentColumns().contains(column)) {
          dropDependent(child, key);
        } else {
          List<Integer> moved = TableEdit.closedUp(reference.parentColumns(), column);
          schema
              .edit(child.id())
              .foreignKeys()
              .restate(
                  each -> each.equals(key) ? key.withColumns(reference.columns(), moved) : each);
        }
      }
    }
    dropDependents();
  }

  void dropDependents() {
    Catalog catalog = schema.catalog();
    Map<Integer, Catalog.Table> tables = new HashMap<>();
    catalog.tables().forEach(table -> tables.put(table.id(), table));
    Set<Integer> sequences =
        catalog.sequences().stream().map(Catalog.Sequence::id).collect(Collectors.toSet());
    for (Catalog.Table table : catalog.tables()) {
      for (Rules.ForeignKey key : table.rules().foreignKeys()) {
        Catalog.Table parent = tables.get(key.reference().parent());
        if (parent == null || parent.uniqueKey(key.reference().parentColumns()).isEmpty()) {
          dropDependent(table, key);
        }
      }
      for (Rules.Default rule : table.rules().defaults()) {
        if (!sequences.containsAll(rule.sequences())) {
          String column = table.columns().get(rule.column()).name();
          requireCascade(
              "The default of column \"%s\" of table \"%s\"".formatted(column, table.name()));
          schema.edit(table.id()).dropDefault(rule.column());
        }
      }
    }
    dropOrphanedViews();
    schema.catalog().tables().forEach(this::dropTexts);
  }

  private void dropSequence(Catalog.Sequence sequence) {
    if (new Sequences(schema).isOfIdentity(sequence)) {
      throw inUse("Sequence \"" + sequence.name() + "\" belongs to an identity column");
    }
    schema.dropSequence(sequence.id());
  }

  private void dropIndex(Catalog.Table table, String name) {
    if (schema
        .edit(table.id())
        .indexes()
        .drop(index -> index.name().equals(name) && !index.constraint())
        .isEmpty()) {
      throw inUse("Index \"" + name + "\" belongs to a constraint. Drop that instead");
    }
  }

  private void dropOrphanedViews() {
    for (List<View> orphans = orphans(); !orphans.isEmpty(); orphans = orphans()) {
      dropViews(orphans);
    }
  }

  private List<View> orphans() {
    Catalog catalog = schema.catalog();
    Set<Integer> left =
        catalog.relations().stream().map(Catalog.Relation::id).collect(Collectors.toSet());
    return catalog.views().stream()
        .filter(view -> view.sources().stream().anyMatch(source -> !left.contains(source.id())))
        .toList();
  }

  private void dropViews(List<View> dependents) {
    for (View view : dependents) {
      requireCascade("View \"" + view.name() + "\"");
      schema.dropView(view.id());
    }
  }

  private void dropDependent(Catalog.Table table, Rules.ForeignKey key) {
    requireCascade("Foreign key \"%s\" of table \"%s\"".formatted(key.name(), table.name()));
    schema.edit(table.id()).foreignKeys().drop(key::equals);
  }

  /** Those about parts that have gone. */
  private void dropTexts(Catalog.Table table) {
    schema.note(
        table.id(),
        note ->
            note.keeping(Note.Topic.COLUMN_COMMENT, table.columnNames()::contains)
                .keeping(Note.Topic.INDEX_COMMENT, table.indexNames()::contains)
                .keeping(Note.Topic.CONSTRAINT_COMMENT, table.constraintNames()::contains)
                .keeping(Note.Topic.DEFAULT_WRITTEN, table.columnNames()::contains)
                .keeping(Note.Topic.CHECK_WRITTEN, table.constraintNames()::contains)
                .keeping(Note.Topic.CONDITION, table.constraintNames()::contains));
  }

  private void requireCascade(String dependent) {
    if (!cascades) {
      throw inUse(dependent + " depends on what is to be dropped. Add CASCADE to drop it too");
    }
  }

  private static Refusal inUse(String message) {
    return new Refusal(SqlState.DEPENDENT_OBJECTS_STILL_EXIST, message);
  }
}
