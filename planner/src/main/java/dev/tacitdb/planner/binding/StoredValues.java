package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.Statement;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plan.Expr;
import java.util.List;
import java.util.Set;

/** What a table's column stores when a write gives it a value, or the word DEFAULT. */
record StoredValues(Typing typing, Catalog.Table table) {
  /** The columns of a whole row, with its hidden row id if it has one. */
  static int width(Catalog.Table table) {
    return table.columns().size() + (table.primaryKey().isEmpty() ? 1 : 0);
  }

  /** The ordinals of the columns of a SET. */
  static List<Integer> assigned(Catalog.Table table, List<String> names) {
    if (Set.copyOf(names).size() < names.size()) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "SET gives a column more than one value");
    }
    return Names.columns(table, names);
  }

  /** The generated columns that a SET does not name. The engine has every update assign them. */
  static List<Integer> implied(Catalog.Table table, List<Integer> assigned) {
    return table.rules().generatedColumns().stream()
        .filter(column -> !assigned.isEmpty() && !assigned.contains(column))
        .toList();
  }

  /** The engine puts the value in its place. */
  private Expr generated(int column, Operand value) {
    if (!(value instanceof Operand.Default)) {
      throw new Refusal(
          SqlState.GENERATED_ALWAYS,
          "Column \"%s\" is a generated column. Leave it out, or give it DEFAULT"
              .formatted(table.columns().get(column).name()));
    }
    return new Expr.Null(table.typeAt(column));
  }

  Expr updated(int column, Operand value) {
    return inserted(column, value, Statement.Overriding.NOTHING, 0);
  }

  /** The part tells apart the sources of one INSERT, each of which draws its own defaults. */
  Expr inserted(int column, Operand value, Statement.Overriding overriding, int part) {
    Rules.Identity identity = table.rules().identityOf(column);
    if (identity == Rules.Identity.STORED) {
      return generated(column, value);
    }
    if (value instanceof Operand.Default
        || (identity != Rules.Identity.NONE && overriding == Statement.Overriding.USER)) {
      return SequenceCalls.defaultOf(table, column, part);
    }
    if (identity == Rules.Identity.ALWAYS && overriding != Statement.Overriding.SYSTEM) {
      throw new Refusal(
          SqlState.GENERATED_ALWAYS,
          "Column \"%s\" is GENERATED ALWAYS. Give it DEFAULT, or insert with OVERRIDING SYSTEM VALUE"
              .formatted(table.columns().get(column).name()));
    }
    return typing.assign(value, table.columns().get(column));
  }
}
