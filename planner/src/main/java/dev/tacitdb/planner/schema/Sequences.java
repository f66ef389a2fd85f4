package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.SequenceSettings;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Note;
import dev.tacitdb.protocol.SchemaChanges;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Creates and alters sequences. */
record Sequences(SchemaEdit schema) {
  void create(String name, SequenceSettings settings) {
    refuseName(settings);
    SqlType type = Objects.requireNonNullElse(settings.type(), SqlType.BIGINT);
    Catalog.Sequence sequence = create(name, settings, type);
    if (settings.ownedBy() != null) {
      own(sequence, settings.ownedBy());
    }
  }

  /** That of a SERIAL or an identity column. */
  Catalog.Sequence createFor(Catalog.Table table, int ordinal, SequenceSettings settings) {
    Catalog.Column column = table.columns().get(ordinal);
    String name = settings.name();
    if (name == null) {
      name = schema.names().invent(table, List.of(ordinal), "seq");
    }
    schema.names().admits(name, false);
    Catalog.Sequence sequence = create(name, settings, column.type());
    setOwner(sequence, table.id(), column.name());
    return sequence;
  }

  void alter(Catalog.Sequence old, SequenceSettings settings) {
    refuseName(settings);
    SqlType oldType = schema.catalog().typeOf(old);
    SqlType type = Objects.requireNonNullElse(settings.type(), oldType);
    SchemaChanges.SequenceOptions options =
        SequenceBounds.altered(old.options(), oldType, settings, type);
    var sequence = new Catalog.Sequence(old.id(), old.name(), old.owner(), options);
    put(sequence, type);
    SequenceBounds.restart(settings, options).ifPresent(value -> schema.restart(old.id(), value));
    if (settings.ownedBy() != null) {
      if (isOfIdentity(old)) {
        throw Refusal.unsupported("Changing the owner of an identity column's sequence");
      }
      own(sequence, settings.ownedBy());
    }
  }

  boolean isOfIdentity(Catalog.Sequence sequence) {
    return sequence.owner() != Catalog.Sequence.NO_OWNER
        && schema.catalog().table(sequence.owner()).rules().defaults().stream()
            .anyMatch(rule -> rule.identity().counts() && rule.sequences().contains(sequence.id()));
  }

  private Catalog.Sequence create(String name, SequenceSettings settings, SqlType type) {
    if (settings.numbers().containsKey(SequenceSettings.Option.RESTART)) {
      throw Refusal.unsupported("RESTART of a new sequence");
    }
    var sequence =
        new Catalog.Sequence(
            schema.newId(), name, Catalog.Sequence.NO_OWNER, SequenceBounds.of(settings, type));
    put(sequence, type);
    return sequence;
  }

  private void put(Catalog.Sequence sequence, SqlType type) {
    schema.put(sequence);
    String kind = type.equals(SqlType.BIGINT) ? null : type.kind().name();
    schema.note(sequence.id(), note -> note.with(Note.Topic.SEQUENCE_TYPE, Note.ITSELF, kind));
  }

  private void own(Catalog.Sequence sequence, List<String> column) {
    if (column.isEmpty()) {
      setOwner(sequence, Catalog.Sequence.NO_OWNER, null);
    } else {
      Catalog.Table table = schema.names().table(column.get(0));
      Names.column(table, column.get(1));
      setOwner(sequence, table.id(), column.get(1));
    }
  }

  void setOwner(Catalog.Sequence sequence, int table, @Nullable String column) {
    schema.put(new Catalog.Sequence(sequence.id(), sequence.name(), table, sequence.options()));
    schema.note(sequence.id(), note -> note.with(Note.Topic.OWNING_COLUMN, Note.ITSELF, column));
  }

  private static void refuseName(SequenceSettings settings) {
    if (settings.name() != null) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "Only a new identity column takes a SEQUENCE NAME");
    }
  }
}
