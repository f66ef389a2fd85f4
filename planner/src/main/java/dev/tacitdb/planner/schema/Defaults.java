package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.binding.Formulas;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Alteration;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.SequenceSettings;
import dev.tacitdb.planner.syntax.TableDefinition;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Note;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SchemaChanges;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.time.ZonedDateTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives a table's columns their defaults and identities, and takes them away. */
record Defaults(SchemaEdit schema, TableEdit edit) {
  /** The new default, unless that is NULL or the column is generated. */
  Optional<SchemaChanges.Formula> set(int ordinal, TableDefinition.@Nullable Filling filling) {
    Catalog.Column column = edit.table().columns().get(ordinal);
    if (filling instanceof TableDefinition.Counter counter) {
      Catalog.Sequence sequence =
          new Sequences(schema).createFor(edit.table(), ordinal, counter.settings());
      SchemaChanges.Formula next = Formulas.counter(sequence, column.type());
      edit.setDefault(ordinal, counter.identity(), next);
      return Optional.of(next);
    }
    if (filling instanceof TableDefinition.Computed computed) {
      noteWritten(column);
      new Generations(schema, edit).set(ordinal, computed.expression());
      return Optional.empty();
    }
    if (filling instanceof TableDefinition.Default given
        && !given.expression().equalsIgnoreCase("null")) {
      noteWritten(column);
      return Optional.of(bind(ordinal, Rules.Identity.NONE, given.expression()));
    }
    edit.dropDefault(ordinal);
    return Optional.empty();
  }

  SchemaChanges.Formula bind(int ordinal, Rules.Identity identity, String text) {
    Catalog catalog = schema.catalog();
    Catalog.Column column = edit.table().columns().get(ordinal);
    ZonedDateTime written = Formulas.written(catalog, schema.environment(), edit.table(), column);
    SchemaChanges.Formula value =
        Formulas.defaultValue(catalog, schema.environment(), column, text, written);
    edit.setDefault(ordinal, identity, value);
    return value;
  }

  /** SET DEFAULT, or DROP DEFAULT if there is none. */
  void replace(String column, TableDefinition.@Nullable Default value) {
    int ordinal = Names.column(edit.table(), column);
    refuseIdentity(ordinal);
    if (edit.table().rules().isGenerated(ordinal)) {
      throw refusal(
          SqlState.SYNTAX_ERROR, ordinal, "is a generated column. Use DROP EXPRESSION first");
    }
    set(ordinal, value);
  }

  void refuseIdentity(int ordinal) {
    if (edit.table().rules().identityOf(ordinal).counts()) {
      throw refusal(
          SqlState.SYNTAX_ERROR, ordinal, "is an identity column. Use DROP IDENTITY first");
    }
  }

  void addIdentity(Alteration.AddIdentity add) {
    Catalog.Table table = edit.table();
    int ordinal = Names.column(table, add.column());
    if (!table.columns().get(ordinal).type().kind().isInteger()) {
      throw refusal(
          SqlState.INVALID_PARAMETER_VALUE, ordinal, "must be an integer to have an identity");
    }
    if (table.columns().get(ordinal).nullable() || table.rules().defaultOf(ordinal).isPresent()) {
      throw refusal(
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
          ordinal,
          "must be NOT NULL, and have no default or identity, before it gets an identity");
    }
    set(ordinal, add.counter());
  }

  void setIdentity(Alteration.SetIdentity change) {
    int ordinal = Names.column(edit.table(), change.column());
    Rules.Default rule = identity(ordinal);
    new Sequences(schema).alter(sequenceOf(rule), change.settings());
    if (change.identity() != null) {
      bind(ordinal, change.identity(), rule.text());
    }
  }

  void dropIdentity(Alteration.DropIdentity drop) {
    int ordinal = Names.column(edit.table(), drop.column());
    if (!drop.ifExists() || edit.table().rules().identityOf(ordinal).counts()) {
      schema.dropSequence(sequenceOf(identity(ordinal)).id());
      edit.dropDefault(ordinal);
    }
  }

  /** After its column has changed its type. */
  void retype(Rules.Default rule) {
    if (rule.identity() == Rules.Identity.STORED) {
      new Generations(schema, edit).set(rule.column(), rule.text());
      return;
    }
    if (rule.identity().counts()) {
      SqlType type = edit.table().columns().get(rule.column()).type();
      new Sequences(schema).alter(sequenceOf(rule), SequenceSettings.as(type));
    }
    bind(rule.column(), rule.identity(), rule.text());
  }

  private void noteWritten(Catalog.Column column) {
    String now = schema.environment().now().toString();
    schema.note(
        edit.table().id(), note -> note.with(Note.Topic.DEFAULT_WRITTEN, column.name(), now));
  }

  private Rules.Default identity(int ordinal) {
    return edit.table()
        .rules()
        .defaultOf(ordinal)
        .filter(rule -> rule.identity().counts())
        .orElseThrow(
            () ->
                refusal(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, ordinal, "is no identity column"));
  }

  private Catalog.Sequence sequenceOf(Rules.Default identity) {
    return schema.catalog().sequence(identity.sequences().get(0));
  }

  private Refusal refusal(SqlState state, int ordinal, String what) {
    Catalog.Table table = edit.table();
    return new Refusal(
        state,
        "Column \"%s\" of table \"%s\" %s"
            .formatted(table.columns().get(ordinal).name(), table.name(), what));
  }
}
