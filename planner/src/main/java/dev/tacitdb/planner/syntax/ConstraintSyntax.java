package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.Rules;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses one constraint, after its name. */
record ConstraintSyntax(TokenReader reader, @Nullable String name) {
  private static final Set<String> FIRST_WORDS =
      Words.of("constraint primary unique check foreign");
  private static final List<String> UNSUPPORTED =
      Words.phrases("deferrable, initially deferred, no inherit, include, using index");

  static boolean begins(TokenReader reader) {
    return FIRST_WORDS.contains(reader.peek())
        || reader.at("exclude using")
        || reader.at("exclude (");
  }

  static @Nullable String label(TokenReader reader) {
    return reader.accept("constraint") ? reader.name() : null;
  }

  static void acceptDistinctNulls(TokenReader reader) {
    reader.refuse(List.of("nulls not distinct"));
    reader.accept("nulls distinct");
  }

  static Constraint ofTable(TokenReader reader) {
    return new ConstraintSyntax(reader, label(reader)).ofTable();
  }

  private Constraint ofTable() {
    reader.refuse(List.of("exclude"));
    if (!reader.accept("foreign key")) {
      return finish(keyOrCheck(this::columns));
    }
    List<String> columns = columns();
    reader.expect("references");
    return finish(foreignKey(columns));
  }

  Constraint ofColumn(String column) {
    List<String> columns = List.of(column);
    return finish(reader.accept("references") ? foreignKey(columns) : keyOrCheck(() -> columns));
  }

  private Constraint keyOrCheck(Supplier<List<String>> columns) {
    if (reader.accept("primary key")) {
      return new Constraint.Key(name, columns.get(), true);
    }
    if (reader.accept("unique")) {
      acceptDistinctNulls(reader);
      return new Constraint.Key(name, columns.get(), false);
    }
    if (!reader.accept("check (")) {
      throw reader.expected("a constraint");
    }
    String condition = reader.expression(Set.of());
    reader.expect(")");
    return new Constraint.Check(name, condition);
  }

  private Constraint foreignKey(List<String> columns) {
    String parent = Names.defined(reader);
    List<String> parentColumns = reader.at("(") ? columns() : List.of();
    reader.refuse(List.of("match full", "match partial"));
    reader.accept("match simple");
    Rules.Action onUpdate = reader.accept("on update") ? action() : null;
    Rules.Action onDelete = reader.accept("on delete") ? action() : Rules.Action.NO_ACTION;
    if (onUpdate == null) {
      onUpdate = reader.accept("on update") ? action() : Rules.Action.NO_ACTION;
    }
    return new Constraint.ForeignKey(name, columns, parent, parentColumns, onDelete, onUpdate);
  }

  private Rules.Action action() {
    for (Rules.Action action : Rules.Action.values()) {
      if (reader.accept(action.name().toLowerCase(Locale.ROOT).replace('_', ' '))) {
        if (reader.at("(")) {
          throw Refusal.unsupported("An action on only some of a foreign key's columns");
        }
        return action;
      }
    }
    throw reader.expected("NO ACTION, RESTRICT, CASCADE, SET NULL or SET DEFAULT");
  }

  private Constraint finish(Constraint constraint) {
    if (constraint instanceof Constraint.Key && reader.accept("with")) {
      new OptionSyntax(reader).skipIndexOptions();
    }
    reader.accept("not deferrable");
    reader.accept("initially immediate");
    reader.accept("not deferrable");
    // The rows that are there are tested all the same, since plans rely on every constraint.
    reader.accept("not valid");
    reader.refuse(UNSUPPORTED);
    return constraint;
  }

  private List<String> columns() {
    reader.refuse(List.of("using index"));
    reader.expect("(");
    List<String> names = reader.list(reader::name);
    reader.expect(")");
    return names;
  }
}
