package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Alteration;
import dev.tacitdb.planner.syntax.Constraint;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.TableDefinition;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.List;

/**
 * ALTER TABLE. As in PostgreSQL its parts take effect kind by kind, and not as they were written.
 */
record TableAlteration(SchemaEdit schema, TableEdit edit) {
  void run(List<Alteration> alterations) {
    alterations.forEach(this::drop);
    new Retyping(schema, edit).run(only(Alteration.SetType.class, alterations));
    List<Constraint> constraints = new ArrayList<>();
    for (Alteration alteration : alterations) {
      if (alteration instanceof Alteration.AddColumn add && addColumn(add)) {
        constraints.addAll(add.constraints());
      } else if (alteration instanceof Alteration.AddConstraint add) {
        constraints.add(add.constraint());
      }
    }
    TableCreation.requireColumnCount(edit.table().columns().size());
    for (Alteration.SetNotNull set : only(Alteration.SetNotNull.class, alterations)) {
      edit.setNullable(ordinal(set.column()), false);
    }
    alterations.forEach(this::set);
    new Constraints(schema, edit).addAll(constraints);
    for (Alteration.ValidateConstraint valid :
        only(Alteration.ValidateConstraint.class, alterations)) {
      Namespace.requireConstraint(edit.table(), valid.name());
    }
  }

  private void drop(Alteration alteration) {
    Catalog.Table table = edit.table();
    if (alteration instanceof Alteration.DropColumn drop) {
      if (!drop.ifExists() || table.columnNames().contains(drop.column())) {
        new Removal(schema, drop.cascades()).dropColumn(edit, ordinal(drop.column()));
      }
    } else if (alteration instanceof Alteration.DropConstraint drop) {
      if (!drop.ifExists()) {
        Namespace.requireConstraint(table, drop.name());
      }
      new Removal(schema, drop.cascades()).dropConstraint(edit, drop.name());
    } else if (alteration instanceof Alteration.DropDefault drop) {
      defaults().replace(drop.column(), null);
    } else if (alteration instanceof Alteration.DropIdentity drop) {
      defaults().dropIdentity(drop);
      new Removal(schema, false).dropDependents();
    } else if (alteration instanceof Alteration.DropExpression drop) {
      new Generations(schema, edit).drop(drop);
    } else if (alteration instanceof Alteration.DropNotNull drop) {
      dropNotNull(drop.column());
    }
  }

  private void dropNotNull(String column) {
    int ordinal = ordinal(column);
    defaults().refuseIdentity(ordinal);
    if (edit.table().primaryKey().contains(ordinal)) {
      throw new Refusal(
          SqlState.INVALID_TABLE_DEFINITION,
          "Column \"" + column + "\" is in the primary key, so it cannot be NULL");
    }
    edit.setNullable(ordinal, true);
  }

  /** False if IF NOT EXISTS skips it. */
  private boolean addColumn(Alteration.AddColumn add) {
    TableDefinition.Column column = add.column();
    if (edit.table().columnNames().contains(column.name())) {
      if (add.ifNotExists()) {
        return false;
      }
      throw Namespace.takenColumn(edit.table(), column.name());
    }
    int ordinal =
        edit.addColumn(
            new Catalog.Column(
                column.name(),
                column.type(),
                !column.notNull(),
                column.type().words(),
                column.encoding()));
    defaults().set(ordinal, column.filling()).ifPresent(value -> edit.fill(ordinal, value));
    if (column.filling() instanceof TableDefinition.Computed computed) {
      new Generations(schema, edit).fill(ordinal, computed.expression());
    }
    return true;
  }

  private void set(Alteration alteration) {
    if (alteration instanceof Alteration.SetDefault set) {
      defaults().replace(set.column(), set.value());
    } else if (alteration instanceof Alteration.AddIdentity add) {
      defaults().addIdentity(add);
    } else if (alteration instanceof Alteration.SetIdentity set) {
      defaults().setIdentity(set);
    } else if (alteration instanceof Alteration.SetEncoding set) {
      int ordinal = ordinal(set.column());
      edit.setColumn(ordinal, edit.table().columns().get(ordinal).withEncoding(set.encoding()));
    } else if (alteration instanceof Alteration.SetOptions set) {
      edit.setOptions(set.change().apply(edit.table().options()));
    }
  }

  private int ordinal(String column) {
    return Names.column(edit.table(), column);
  }

  private Defaults defaults() {
    return new Defaults(schema, edit);
  }

  private static <T> List<T> only(Class<T> kind, List<Alteration> alterations) {
    return alterations.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
