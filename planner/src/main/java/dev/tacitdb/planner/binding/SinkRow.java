package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.relational.MissingColumns;
import dev.tacitdb.planner.shape.Conflict;
import dev.tacitdb.planner.shape.Leaves;
import dev.tacitdb.planner.shape.Opaque;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/**
 * Binds what a sink evaluates. That has one row to look at, so Calcite need not resolve its names.
 *
 * @param leaves gives the value of a name or a subquery
 */
record SinkRow(Expressions expressions, Function<SqlNode, Operand> leaves) {

  Operand bind(SqlNode node) {
    if (Leaves.isLeaf(node)) {
      return leaves.apply(node);
    }
    SqlCall call = (SqlCall) node;
    List<Operand> operands = call.getOperandList().stream().map(this::bind).toList();
    return expressions.apply(((Opaque) call.getOperator()).meaning(), operands);
  }

  /** Of a qualified column or star. Empty if it has none. */
  static String qualifier(SqlIdentifier name) {
    return name.names.size() == 1 ? "" : Names.table(name.skipLast(1));
  }

  /** The ordinal of the column that a name ends in. */
  static int column(Catalog.Table table, String alias, SqlIdentifier name) {
    String last = Names.last(name);
    if (!table.columnNames().contains(last)) {
      MissingColumns.refuseUnsupported(name, List.of(alias, Conflict.PROPOSED));
    }
    return Names.column(table, last);
  }

  static Refusal unknownTable(SqlIdentifier name) {
    return new Refusal(
        SqlState.UNDEFINED_TABLE, "The statement has no table \"" + qualifier(name) + "\" here");
  }
}
