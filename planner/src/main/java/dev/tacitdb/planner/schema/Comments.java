package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.Statement;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Note;
import org.jspecify.annotations.Nullable;

/** COMMENT ON. */
record Comments(SchemaEdit schema, @Nullable String text) {
  void on(Statement.Subject subject) {
    Namespace names = schema.names();
    if (subject instanceof Statement.Named named) {
      names.require(named.kind(), named.name());
      if (named.kind() == Statement.Kind.INDEX) {
        put(
            names.tableOfIndex(named.name()).orElseThrow().id(),
            Note.Topic.INDEX_COMMENT,
            named.name());
      } else {
        put(names.idOf(named.name()), Note.Topic.COMMENT, Note.ITSELF);
      }
    } else if (subject instanceof Statement.ColumnOf column) {
      Catalog.Relation relation = names.relation(column.relation());
      Names.column(relation, column.name());
      put(relation.id(), Note.Topic.COLUMN_COMMENT, column.name());
    } else if (subject instanceof Statement.ConstraintOf constraint) {
      Catalog.Table table = names.table(constraint.table());
      Namespace.requireConstraint(table, constraint.name());
      put(table.id(), Note.Topic.CONSTRAINT_COMMENT, constraint.name());
    } else {
      put(Note.OF_SCHEMA, Note.Topic.COMMENT, Note.ITSELF);
    }
  }

  private void put(int id, Note.Topic topic, String part) {
    schema.note(id, note -> note.with(topic, part, text));
  }
}
