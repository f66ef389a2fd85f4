package dev.tacitdb.planner.relational;

import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.SqlValidatorTable;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's rules for GROUP BY, where they are not Calcite's. */
final class GroupKeys {
  private GroupKeys() {}

  /** Resolves labels, and adds the columns in use whose table's primary key is among the keys. */
  static void complete(SqlNodeList keys, SqlSelect select, FromClause from) {
    for (int i = 0; i < keys.size(); i++) {
      keys.set(i, resolve(keys.get(i), select.getSelectList(), from));
    }
    List<SqlNode> used = new ArrayList<>();
    collectColumns(select.getSelectList(), used);
    collectColumns(select.getHaving(), used);
    collectColumns(select.getOrderList(), used);
    for (FromClause.Table table : from.tables()) {
      if (includePrimaryKey(keys, table)) {
        for (FromClause.Column column : table.columns()) {
          if (include(used, table, column.name()) && !include(keys, table, column.name())) {
            keys.add(column.value());
          }
        }
      }
    }
  }

  /** A name is an input's column if there is one, and only otherwise a label. */
  private static SqlNode resolve(SqlNode key, List<SqlNode> items, FromClause from) {
    if (key instanceof SqlIdentifier name
        && name.isSimple()
        && from.named(name.getSimple()).isEmpty()) {
      for (SqlNode item : items) {
        if (name.getSimple().equals(SqlValidatorUtil.alias(item))) {
          return SqlUtil.stripAs(item);
        }
      }
    }
    return from.resolve(key);
  }

  private static boolean includePrimaryKey(List<SqlNode> keys, FromClause.Table table) {
    SqlValidatorTable resolved = table.namespace().resolve().getTable();
    if (resolved == null
        || !(resolved.unwrapOrThrow(SourceTable.class).origin()
            instanceof SourceTable.Stored stored)) {
      return false;
    }
    Catalog.Table definition = stored.table();
    return !definition.primaryKey().isEmpty()
        && definition.primaryKey().stream()
            .allMatch(column -> include(keys, table, table.columns().get(column).name()));
  }

  private static boolean include(List<SqlNode> nodes, FromClause.Table table, String column) {
    return nodes.stream()
        .anyMatch(
            node ->
                node instanceof SqlIdentifier name
                    && Names.last(name).equals(column)
                    && (name.isSimple() || Names.last(name.skipLast(1)).equals(table.alias())));
  }

  /** The names outside aggregates. One too many costs only a needless key. */
  private static void collectColumns(@Nullable SqlNode node, List<SqlNode> names) {
    if (node instanceof SqlIdentifier) {
      names.add(node);
    } else if (node instanceof SqlNodeList list) {
      list.forEach(item -> collectColumns(SqlUtil.stripAs(item), names));
    } else if (node instanceof SqlCall call && !call.getOperator().isAggregator()) {
      call.getOperandList().forEach(operand -> collectColumns(operand, names));
    }
  }
}
