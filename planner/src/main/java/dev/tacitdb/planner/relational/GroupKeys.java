package dev.tacitdb.planner.relational;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.Opaque;
import dev.tacitdb.planner.shape.Over;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's rules for GROUP BY, where they are not Calcite's. */
final class GroupKeys {
  private static final Set<SqlKind> NESTED =
      Set.of(SqlKind.GROUP_BY_DISTINCT, SqlKind.GROUPING_SETS, SqlKind.ROW);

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
    List<List<SqlNode>> sets = sets(keys);
    List<SqlNode> grouped = sets.stream().flatMap(List::stream).toList();
    for (FromClause.Table table : from.tables()) {
      if (sets.stream().allMatch(set -> includePrimaryKey(set, table))) {
        for (FromClause.Column column : table.columns()) {
          if (include(used, table, column.name()) && !include(grouped, table, column.name())) {
            keys.add(column.value());
          }
        }
      }
    }
  }

  /** The lifter has left plain keys, or one GROUPING SETS of rows, perhaps under a DISTINCT. */
  private static List<List<SqlNode>> sets(List<SqlNode> keys) {
    if (keys.isEmpty() || !keys.get(0).isA(NESTED)) {
      return List.of(keys);
    }
    List<SqlNode> rows = ((SqlCall) keys.get(0)).getOperandList();
    return keys.get(0).getKind() == SqlKind.GROUP_BY_DISTINCT
        ? sets(rows)
        : rows.stream()
            .map(row -> row instanceof SqlCall call ? call.getOperandList() : List.<SqlNode>of())
            .toList();
  }

  /** A name is an input's column if there is one, and only otherwise a label. */
  private static SqlNode resolve(SqlNode key, List<SqlNode> items, FromClause from) {
    if (key.isA(NESTED) && key instanceof SqlCall sets) {
      return sets.getOperator()
          .createCall(
              ZERO, sets.getOperandList().stream().map(set -> resolve(set, items, from)).toList());
    }
    if (key instanceof SqlIdentifier name
        && name.isSimple()
        && from.named(name.getSimple()).isEmpty()) {
      for (SqlNode item : items) {
        if (name.getSimple().equals(SqlValidatorUtil.alias(item))) {
          if (hasWindow(item)) {
            throw new Refusal(SqlState.WINDOWING_ERROR, "GROUP BY cannot use a window function");
          }
          return SqlUtil.stripAs(item);
        }
      }
    }
    return from.resolve(key);
  }

  private static boolean hasWindow(@Nullable SqlNode node) {
    return node instanceof SqlCall call
        && !call.isA(SqlKind.QUERY)
        && ((call.getOperator() instanceof Opaque operator && operator.meaning() instanceof Over)
            || call.getOperandList().stream().anyMatch(GroupKeys::hasWindow));
  }

  private static boolean includePrimaryKey(List<SqlNode> keys, FromClause.Table table) {
    List<Integer> key = table.stored().map(Catalog.Table::primaryKey).orElse(List.of());
    return !key.isEmpty()
        && key.stream()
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
