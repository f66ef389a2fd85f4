package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.binding.Formulas;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Alteration;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Note;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.View;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** ALTER COLUMN TYPE. All that uses the columns is dropped and added again, and so tested again. */
record Retyping(SchemaEdit schema, TableEdit edit) {
  void run(List<Alteration.SetType> changes) {
    Set<Integer> changed = new HashSet<>();
    for (Alteration.SetType change : changes) {
      int ordinal = Names.column(edit.table(), change.column());
      requireNoView(ordinal);
      boolean same =
          change.using() == null
              && change.type().equals(edit.table().columns().get(ordinal).type());
      if (changed.contains(ordinal)) {
        throw Refusal.unsupported("Changing the type of column \"" + change.column() + "\" twice");
      }
      if (!same) {
        changed.add(ordinal);
        convert(ordinal, change);
      }
    }
    if (!changed.isEmpty()) {
      renewRules(changed);
      schema.catalog().tables().forEach(child -> renewForeignKeys(child, changed));
    }
  }

  private void requireNoView(int ordinal) {
    Catalog.Table table = edit.table();
    List<View> views = new Views(schema).using(table, ordinal);
    if (!views.isEmpty()) {
      throw Refusal.unsupported(
          "Changing the type of column \"%s\", which view \"%s\" uses,"
              .formatted(table.columns().get(ordinal).name(), views.get(0).name()));
    }
  }

  private void convert(int ordinal, Alteration.SetType change) {
    Catalog.Table table = edit.table();
    if (!Generations.readersOf(table, ordinal).isEmpty()) {
      throw Refusal.unsupported("Changing the type of a column that a generated column uses");
    }
    Catalog.Column old = table.columns().get(ordinal);
    var column =
        new Catalog.Column(
            old.name(), change.type(), old.nullable(), change.type().words(), old.encoding());
    edit.setColumn(ordinal, column);
    if (table.rules().isGenerated(ordinal)) {
      if (change.using() != null) {
        throw Refusal.unsupported("USING for a generated column");
      }
      new Generations(schema, edit)
          .fill(ordinal, table.rules().defaultOf(ordinal).orElseThrow().text());
      return;
    }
    String value = Objects.requireNonNullElse(change.using(), Names.quoted(change.column()));
    Catalog before = schema.original();
    edit.fill(
        ordinal,
        Formulas.conversion(
            before, schema.environment(), before.table(edit.table().id()), column, value));
  }

  private void renewRules(Set<Integer> changed) {
    var constraints = new Constraints(schema, edit);
    edit.indexes()
        .drop(index -> !Collections.disjoint(index.columns(), changed))
        .forEach(index -> edit.indexes().add(index, null));
    edit.table().allIndexes().stream()
        .filter(Catalog.Index::unique)
        .forEach(key -> constraints.requireComparable(key.columns()));
    Note note = schema.catalog().note(edit.table().id());
    for (Rules.Check check :
        edit.checks().drop(each -> !Collections.disjoint(each.columns(), changed))) {
      constraints.addCheck(
          check.name(),
          note.text(Note.Topic.CONDITION, check.name()).orElseThrow(),
          ZonedDateTime.parse(note.text(Note.Topic.CHECK_WRITTEN, check.name()).orElseThrow()));
    }
    edit.defaults()
        .drop(rule -> changed.contains(rule.column()))
        .forEach(new Defaults(schema, edit)::retype);
  }

  private void renewForeignKeys(Catalog.Table child, Set<Integer> changed) {
    int id = edit.table().id();
    for (Rules.ForeignKey key : child.rules().foreignKeys()) {
      Rules.Reference reference = key.reference();
      if ((child.id() == id && !Collections.disjoint(reference.columns(), changed))
          || (reference.parent() == id
              && !Collections.disjoint(reference.parentColumns(), changed))) {
        TableEdit holder = schema.edit(child.id());
        holder.foreignKeys().drop(key::equals);
        new Constraints(schema, holder).addForeignKey(key);
      }
    }
  }
}
