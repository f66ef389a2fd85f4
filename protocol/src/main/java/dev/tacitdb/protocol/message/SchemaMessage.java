package dev.tacitdb.protocol.message;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Note;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SchemaChanges;
import dev.tacitdb.protocol.plane.EncodedRows;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Splits changes to the schema into a public header and a secret body. */
public final class SchemaMessage {
  private final SchemaChanges changes;
  private final List<ByteBuffer> body = new ArrayList<>();
  private final SchemaRequest.Changes shapes;

  public SchemaMessage(SchemaChanges changes) throws SQLException {
    this.changes = changes;
    Catalog.Table table = changes.newTable();
    if (table != null) {
      putName(table.name());
      body.add(Names.encode(table.columnNames()));
    }
    shapes =
        new SchemaRequest.Changes(
            each(changes.newSequences(), this::sequence),
            each(changes.alterations(), this::alteration),
            changes.droppedSequences(),
            each(changes.alteredSequences(), this::alteredSequence),
            each(List.copyOf(changes.notes().entrySet()), this::note));
  }

  public SchemaRequest header(long schemaVersion, boolean autoCommit) {
    Catalog.Table table = changes.newTable();
    if (table != null) {
      List<SchemaRequest.NewColumn> columns =
          table.columns().stream()
              .map(c -> new SchemaRequest.NewColumn(c.type(), c.nullable(), c.encoding()))
              .toList();
      return new SchemaRequest.CreateTable(
          schemaVersion, autoCommit, columns, table.primaryKey(), shapes);
    }
    if (!changes.truncatedTables().isEmpty()) {
      return new SchemaRequest.Truncate(
          schemaVersion,
          autoCommit,
          changes.truncatedTables(),
          changes.alteredSequences().isEmpty() ? null : shapes);
    }
    return changes.droppedTables().isEmpty()
        ? new SchemaRequest.AlterSchema(schemaVersion, autoCommit, shapes)
        : new SchemaRequest.DropTables(schemaVersion, autoCommit, changes.droppedTables(), shapes);
  }

  public List<ByteBuffer> body() {
    return body;
  }

  private SchemaRequest.NewSequence sequence(SchemaChanges.NewSequence sequence)
      throws SQLException {
    putName(sequence.name());
    body.add(SchemaSecrets.encode(sequence.options()));
    return new SchemaRequest.NewSequence(sequence.owner());
  }

  private SchemaRequest.AlteredSequence alteredSequence(SchemaChanges.AlteredSequence sequence)
      throws SQLException {
    putName(sequence.name());
    if (sequence.options() != null) {
      body.add(SchemaSecrets.encode(sequence.options()));
    }
    if (sequence.restart() != null) {
      body.add(SchemaSecrets.encode(sequence.restart()));
    }
    return new SchemaRequest.AlteredSequence(
        sequence.id(), sequence.owner(), sequence.options() != null, sequence.restart() != null);
  }

  private SchemaRequest.Alteration alteration(SchemaChanges.Alteration alteration)
      throws SQLException {
    body.add(Names.encode(alteration.names()));
    SchemaChanges.Rewrite rewrite = alteration.rewrite();
    return new SchemaRequest.Alteration(
        alteration.table(),
        alteration.options(),
        alteration.names().size(),
        rewrite == null
            ? null
            : new SchemaRequest.Rewrite(
                each(rewrite.columns(), this::column), rewrite.primaryKey()),
        alteration.dropped(),
        each(alteration.indexes(), this::index),
        each(alteration.checks(), this::formula),
        each(alteration.foreignKeys(), this::foreignKey),
        each(
            alteration.defaults(),
            rule ->
                new SchemaRequest.NewDefault(
                    rule.column(), rule.identity(), formula(rule.value()))));
  }

  private SchemaRequest.RewrittenColumn column(SchemaChanges.NewColumn column) throws SQLException {
    return new SchemaRequest.RewrittenColumn(
        column.type(),
        column.nullable(),
        column.encoding(),
        column.filling() instanceof SchemaChanges.Kept kept ? kept.column() : null,
        column.filling() instanceof SchemaChanges.Formula value ? formula(value) : null);
  }

  private SchemaReply.NoteShape note(Map.Entry<Integer, Note> note) {
    ByteBuffer bytes = SchemaSecrets.encode(note.getValue());
    body.add(bytes);
    return new SchemaReply.NoteShape(note.getKey(), bytes.remaining() / Integer.BYTES);
  }

  private SchemaReply.IndexShape index(Catalog.Index index) throws SQLException {
    putName(index.name());
    return new SchemaReply.IndexShape(index.columns(), index.unique(), index.constraint());
  }

  private Rules.Reference foreignKey(Rules.ForeignKey key) throws SQLException {
    putName(key.name());
    return key.reference();
  }

  private SchemaRequest.Formula formula(SchemaChanges.Formula formula) throws SQLException {
    EncodedRows constants = EncodedRows.of(formula.constants());
    ByteBuffer label = Names.encodeLabel(formula.label());
    body.add(constants.planes());
    body.add(label);
    return new SchemaRequest.Formula(
        formula.expr(), constants.layout(), formula.timed(), label.remaining() / Integer.BYTES);
  }

  private void putName(String name) throws SQLException {
    body.add(Names.encode(List.of(name)));
  }

  private interface Split<T, S> {
    S shapeOf(T part) throws SQLException;
  }

  private static <T, S> List<S> each(List<T> parts, Split<T, S> split) throws SQLException {
    List<S> result = new ArrayList<>();
    for (T part : parts) {
      result.add(split.shapeOf(part));
    }
    return result;
  }
}
