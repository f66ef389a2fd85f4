package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses ALTER of a table, a view, an index or a sequence, after its kind. */
record AlterSyntax(TokenReader reader, Statement.Kind kind) {
  private static final List<String> UNSUPPORTED =
      Words.phrases(
          "alter constraint, attach partition, detach partition, depends on, disable, enable,"
              + " force, inherit, no force, no inherit, not of, of, set access method,"
              + " set tablespace, set unlogged");

  Statement parse() {
    boolean ifExists = reader.accept("if exists");
    reader.accept("only");
    String name = Names.defined(reader);
    reader.accept("*");
    return new Statement.Alter(kind, name, ifExists, alterations());
  }

  /** The database has one owner, so any name that a dump gives stands for them. */
  static boolean acceptOwner(TokenReader reader) {
    boolean found = reader.accept("owner to");
    if (found) {
      UserSyntax.user(reader, "");
    }
    return found;
  }

  private List<Alteration> alterations() {
    if (reader.accept("rename")) {
      return List.of(renaming());
    }
    if (reader.accept("set schema")) {
      Names.requirePublic(reader.name());
      return List.of(new Alteration.Nothing());
    }
    if (kind == Statement.Kind.SEQUENCE && !reader.at("owner") && !reader.at("set")) {
      if (reader.atEnd()) {
        throw reader.expected("an option of a sequence");
      }
      return List.of(new Alteration.SetSequence(SequenceSettings.parse(reader)));
    }
    return reader.list(this::alteration);
  }

  private Alteration renaming() {
    if (reader.accept("to")) {
      return new Alteration.Rename(reader.name());
    }
    boolean constraint = reader.accept("constraint");
    reader.accept("column");
    String name = reader.name();
    reader.expect("to");
    String newName = reader.name();
    return constraint
        ? new Alteration.RenameConstraint(name, newName)
        : new Alteration.RenameColumn(name, newName);
  }

  private Alteration alteration() {
    reader.refuse(UNSUPPORTED);
    if (acceptOwner(reader) || acceptPhysicalSetting()) {
      return new Alteration.Nothing();
    }
    if (kind != Statement.Kind.TABLE) {
      throw Refusal.unsupported("ALTER " + kind + ", other than to rename it or to set its owner,");
    }
    if (reader.accept("set")) {
      return new Alteration.SetOptions(new OptionSyntax(reader).settings());
    }
    if (reader.accept("reset")) {
      return new Alteration.SetOptions(new OptionSyntax(reader).resets());
    }
    if (reader.accept("validate constraint")) {
      return new Alteration.ValidateConstraint(reader.name());
    }
    if (reader.accept("add")) {
      return addition();
    }
    if (reader.accept("drop")) {
      return removal();
    }
    reader.expect("alter");
    reader.accept("column");
    return ofColumn(reader.name());
  }

  /** These tune how PostgreSQL stores and replicates rows, and change no answer. */
  private boolean acceptPhysicalSetting() {
    if (reader.accept("cluster on") || reader.accept("replica identity using index")) {
      reader.name();
      return true;
    }
    return Words.phrases(
            "set logged, set without cluster, set without oids, replica identity default,"
                + " replica identity full, replica identity nothing")
        .stream()
        .anyMatch(reader::accept);
  }

  private Alteration addition() {
    if (ConstraintSyntax.begins(reader)) {
      return new Alteration.AddConstraint(ConstraintSyntax.ofTable(reader));
    }
    reader.accept("column");
    boolean ifNotExists = reader.accept("if not exists");
    List<Constraint> constraints = new ArrayList<>();
    TableDefinition.Column column = new ColumnSyntax(reader).parse(constraints);
    return new Alteration.AddColumn(column, constraints, ifNotExists);
  }

  private Alteration removal() {
    boolean constraint = reader.accept("constraint");
    reader.accept("column");
    boolean ifExists = reader.accept("if exists");
    String name = reader.name();
    boolean cascades = SchemaSyntax.cascades(reader);
    return constraint
        ? new Alteration.DropConstraint(name, ifExists, cascades)
        : new Alteration.DropColumn(name, ifExists, cascades);
  }

  private Alteration ofColumn(String column) {
    if (reader.accept("type") || reader.accept("set data type")) {
      SqlType type = ColumnSyntax.storedType(reader);
      ColumnSyntax.acceptCollation(reader);
      return new Alteration.SetType(
          column, type, reader.accept("using") ? reader.expression(Set.of()) : null);
    }
    if (reader.accept("set default")) {
      return new Alteration.SetDefault(
          column, new TableDefinition.Default(reader.expression(Set.of())));
    }
    if (reader.accept("drop default")) {
      return new Alteration.DropDefault(column);
    }
    if (reader.accept("set not null")) {
      return new Alteration.SetNotNull(column);
    }
    if (reader.accept("drop not null")) {
      return new Alteration.DropNotNull(column);
    }
    if (reader.accept("add generated")) {
      return new Alteration.AddIdentity(column, ColumnSyntax.identity(reader));
    }
    if (reader.accept("drop identity")) {
      return new Alteration.DropIdentity(column, reader.accept("if exists"));
    }
    if (reader.accept("drop expression")) {
      return new Alteration.DropExpression(column, reader.accept("if exists"));
    }
    if (reader.accept("set encoding") || reader.accept("encoding")) {
      return new Alteration.SetEncoding(column, ColumnSyntax.encoding(reader));
    }
    if (reader.accept("drop encoding")) {
      return new Alteration.SetEncoding(column, null);
    }
    if (reader.accept("set statistics")) {
      reader.integer();
      return new Alteration.Nothing();
    }
    if (reader.accept("set storage") || reader.accept("set compression")) {
      reader.next();
      return new Alteration.Nothing();
    }
    reader.refuse(List.of("options", "reset", "set ("));
    return identityChange(column);
  }

  private Alteration identityChange(String column) {
    Rules.Identity identity = null;
    var settings = new SequenceSettings.Builder(reader);
    do {
      if (reader.accept("set generated")) {
        identity = ColumnSyntax.identityKind(reader);
      } else {
        if (!reader.at("restart")) {
          reader.expect("set");
        }
        settings.readOption();
      }
    } while (!reader.atEnd() && !reader.at(","));
    return new Alteration.SetIdentity(column, identity, settings.build());
  }
}
