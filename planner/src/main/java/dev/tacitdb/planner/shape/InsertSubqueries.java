package dev.tacitdb.planner.shape;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.SqlWrite;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/**
 * The subqueries in an INSERT's DO UPDATE, or else in its RETURNING. A sink can run none, so a
 * query finds their values for each new row first.
 *
 * @param tree gives the new rows' columns, and then the value of each leaf
 * @param newRows within that. It reads the table, in whose place binding puts those rows
 */
public record InsertSubqueries(List<SqlNode> leaves, SqlNode tree, SqlSelect newRows) {
  /** Null if there are none. */
  static @Nullable InsertSubqueries of(
      SqlWrite.Outline insert,
      @Nullable Conflict conflict,
      Returning returning,
      UnaryOperator<SqlNode> underWith) {
    Conflict update = conflict == null || conflict.columns().isEmpty() ? null : conflict;
    List<SqlNode> leaves =
        update == null
            ? returning.carried()
            : update.leaves().filter(leaf -> !(leaf instanceof SqlIdentifier)).toList();
    if (leaves.isEmpty()) {
      return null;
    }
    String alias = update == null ? insert.alias() : Conflict.PROPOSED;
    SqlSelect newRows =
        QueryLifter.select(
            List.of(SqlIdentifier.star(ZERO)), name(Shape.TARGET_SCHEMA, insert.table()), null);
    SqlNode from = Labels.as(newRows, alias);
    if (update != null && leaves.stream().anyMatch(leaf -> names(leaf, insert.alias()))) {
      from = withOldRows(from, insert, update.arbiter());
    }
    List<SqlNode> items = new ArrayList<>(List.of(new SqlIdentifier(alias, ZERO).plusStar()));
    leaves.forEach(leaf -> items.add(Labels.as(leaf, "carried")));
    return new InsertSubqueries(
        leaves, underWith.apply(QueryLifter.select(items, from, null)), newRows);
  }

  private static boolean names(SqlNode subquery, String alias) {
    return Leaves.names(subquery).stream()
        .anyMatch(name -> name.names.size() == 2 && name.names.get(0).equals(alias));
  }

  private static SqlNode withOldRows(
      SqlNode newRows, SqlWrite.Outline insert, SqlWrite.Arbiter key) {
    if (key.columns().isEmpty()) {
      throw Refusal.unsupported("After ON CONSTRAINT, a subquery that names the old row");
    }
    List<SqlNode> equalities = new ArrayList<>();
    for (String column : key.columns()) {
      equalities.add(
          Opaque.function("=").call(name(insert.alias(), column), name(Conflict.PROPOSED, column)));
    }
    return new SqlJoin(
        ZERO,
        newRows,
        SqlLiteral.createBoolean(false, ZERO),
        JoinType.LEFT.symbol(ZERO),
        Labels.as(name(Names.SCHEMA, insert.table()), insert.alias()),
        JoinConditionType.ON.symbol(ZERO),
        Opaque.CONDITION.call(Opaque.function("and").call(equalities)));
  }

  private static SqlNode name(String qualifier, String name) {
    return new SqlIdentifier(List.of(qualifier, name), ZERO);
  }
}
