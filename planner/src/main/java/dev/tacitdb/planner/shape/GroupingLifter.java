package dev.tacitdb.planner.shape;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.error.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlInternalOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Spells out the sets of keys that a GROUP BY stands for. */
final class GroupingLifter {
  /** Each set is a grouping of its own, so a plan could hold few more. */
  private static final int MAX_SETS = 256;

  private GroupingLifter() {}

  /** Each key as it is written, once for each time that it is. */
  static List<SqlNode> keys(@Nullable SqlNodeList group) {
    return group == null ? List.of() : group.stream().flatMap(GroupingLifter::keys).toList();
  }

  private static Stream<SqlNode> keys(SqlNode element) {
    return isNested(element)
        ? ((SqlCall) element).getOperandList().stream().flatMap(GroupingLifter::keys)
        : members(element).stream();
  }

  /** Plain keys if there is one set, and otherwise one GROUPING SETS of rows. */
  static SqlNodeList lift(SqlNodeList group, UnaryOperator<SqlNode> key) {
    List<List<SqlNode>> sets = product(group);
    if (sets.size() == 1) {
      return new SqlNodeList(sets.get(0).stream().map(key).toList(), ZERO);
    }
    List<SqlNode> rows = new ArrayList<>();
    for (List<SqlNode> set : sets) {
      rows.add(
          set.isEmpty()
              ? new SqlNodeList(ZERO)
              : SqlStdOperatorTable.ROW.createCall(ZERO, set.stream().map(key).toList()));
    }
    SqlNode all = SqlStdOperatorTable.GROUPING_SETS.createCall(ZERO, rows);
    boolean distinct = group.get(0).getKind() == SqlKind.GROUP_BY_DISTINCT;
    return SqlNodeList.of(
        distinct ? SqlInternalOperators.GROUP_BY_DISTINCT.createCall(ZERO, all) : all);
  }

  /** The fields of a row, which group as they would alone. */
  static List<SqlNode> members(SqlNode element) {
    if (element instanceof SqlNodeList none) {
      return none;
    }
    return element.getKind() == SqlKind.ROW
        ? ((SqlCall) element).getOperandList().stream().flatMap(e -> members(e).stream()).toList()
        : List.of(element);
  }

  private static boolean isNested(SqlNode element) {
    return element.getKind() == SqlKind.GROUPING_SETS
        || element.getKind() == SqlKind.GROUP_BY_DISTINCT
        || SelectItems.isCall(element, "rollup")
        || SelectItems.isCall(element, "cube");
  }

  private static List<List<SqlNode>> product(List<SqlNode> elements) {
    List<List<SqlNode>> sets = List.of(List.of());
    for (SqlNode element : elements) {
      sets = cross(sets, sets(element));
    }
    return sets;
  }

  private static List<List<SqlNode>> sets(SqlNode element) {
    if (!isNested(element)) {
      return List.of(members(element));
    }
    List<SqlNode> operands = ((SqlCall) element).getOperandList();
    List<List<SqlNode>> sets = new ArrayList<>();
    if (element.getKind() == SqlKind.GROUP_BY_DISTINCT) {
      return product(operands);
    } else if (element.getKind() == SqlKind.GROUPING_SETS) {
      for (SqlNode operand : operands) {
        sets.addAll(sets(operand));
        checkCount(sets.size());
      }
    } else if (SelectItems.isCall(element, "rollup")) {
      checkCount(operands.size() + 1);
      for (int length = operands.size(); length >= 0; length--) {
        sets.add(operands.subList(0, length).stream().flatMap(e -> members(e).stream()).toList());
      }
    } else {
      sets.add(List.of());
      for (SqlNode operand : operands) {
        sets = cross(sets, List.of(members(operand), List.of()));
      }
    }
    return sets;
  }

  private static List<List<SqlNode>> cross(List<List<SqlNode>> left, List<List<SqlNode>> right) {
    checkCount(left.size() * right.size());
    return left.stream()
        .flatMap(a -> right.stream().map(b -> Stream.concat(a.stream(), b.stream()).toList()))
        .toList();
  }

  private static void checkCount(int sets) {
    if (sets > MAX_SETS) {
      throw Refusal.tooComplex("it has over " + MAX_SETS + " grouping sets");
    }
  }
}
