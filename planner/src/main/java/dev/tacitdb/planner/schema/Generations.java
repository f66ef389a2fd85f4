package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.binding.Formulas;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Alteration;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SqlState;
import java.util.Collections;
import java.util.List;

/** Gives a table its stored generated columns, and keeps them sound. */
record Generations(SchemaEdit schema, TableEdit edit) {
  /** It leaves the values that the column has. */
  void set(int ordinal, String text) {
    Catalog.Column column = edit.table().columns().get(ordinal);
    edit.setDefault(
        ordinal,
        Rules.Identity.STORED,
        Formulas.generation(schema.catalog(), schema.environment(), edit.table(), column, text));
  }

  /** Computes the column anew, from the rows as they were before the statement. */
  void fill(int ordinal, String text) {
    Catalog.Table table = edit.table();
    Catalog.Table before = schema.original().table(table.id());
    for (int input : table.rules().defaultOf(ordinal).orElseThrow().inputs()) {
      if (!edit.isKept(input)) {
        throw Refusal.unsupported(
            "Generating a column from one that the same statement adds or changes");
      }
    }
    edit.fill(
        ordinal,
        Formulas.generation(
            schema.original(), schema.environment(), before, table.columns().get(ordinal), text));
  }

  void drop(Alteration.DropExpression drop) {
    int ordinal = Names.column(edit.table(), drop.column());
    if (edit.table().rules().isGenerated(ordinal)) {
      edit.dropDefault(ordinal);
    } else if (!drop.ifExists()) {
      throw new Refusal(
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
          "Column \"" + drop.column() + "\" is no stored generated column");
    }
  }

  /** The names of those that are generated from a column. */
  static List<String> readersOf(Catalog.Table table, int column) {
    return table.columnNames(
        table.rules().generated().stream()
            .filter(rule -> rule.inputs().contains(column))
            .map(Rules.Default::column)
            .toList());
  }

  static void requireConsistent(Catalog catalog) {
    for (Catalog.Table table : catalog.tables()) {
      List<Integer> generated = table.rules().generatedColumns();
      for (Rules.Default rule : table.rules().generated()) {
        if (!Collections.disjoint(rule.inputs(), generated)) {
          throw new Refusal(
              SqlState.INVALID_OBJECT_DEFINITION,
              "Generated column \"%s\" cannot use a generated column"
                  .formatted(table.columns().get(rule.column()).name()));
        }
      }
      for (Rules.ForeignKey key : table.rules().foreignKeys()) {
        Rules.Reference reference = key.reference();
        if (!Collections.disjoint(reference.columns(), generated)
            || !Collections.disjoint(
                reference.parentColumns(),
                catalog.table(reference.parent()).rules().generatedColumns())) {
          throw Refusal.unsupported("A foreign key from or to a generated column");
        }
      }
    }
  }
}
