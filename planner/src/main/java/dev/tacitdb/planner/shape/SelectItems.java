package dev.tacitdb.planner.shape;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/** The items of a SELECT, as ORDER BY and GROUP BY refer to them. */
final class SelectItems {
  private SelectItems() {}

  static boolean isStar(SqlNode item) {
    return item instanceof SqlIdentifier identifier && identifier.isStar();
  }

  static boolean hasStar(List<SqlNode> items) {
    return items.stream().anyMatch(SelectItems::isStar);
  }

  static SqlNode value(SqlNode item) {
    return SqlUtil.stripAs(item);
  }

  static boolean isSortOption(SqlNode key) {
    SqlKind kind = key.getKind();
    return kind == SqlKind.DESCENDING || kind == SqlKind.NULLS_FIRST || kind == SqlKind.NULLS_LAST;
  }

  static SqlNode sortValue(SqlNode key) {
    return isSortOption(key) ? sortValue(((SqlCall) key).operand(0)) : key;
  }

  static @Nullable SqlNode labelled(List<SqlNode> items, String label) {
    SqlNode found = null;
    for (SqlNode item : items) {
      if (!isStar(item) && Labels.of(item).equals(label)) {
        if (found != null && !value(found).equalsDeep(value(item), Litmus.IGNORE)) {
          throw new Refusal(SqlState.AMBIGUOUS_COLUMN, "The label \"" + label + "\" is ambiguous");
        }
        found = found == null ? item : found;
      }
    }
    return found;
  }

  /** Null unless the key is the position of an item, which cannot be told past a star. */
  static @Nullable SqlNode atOrdinal(List<SqlNode> items, SqlNode key) {
    Integer ordinal = Literals.integer(key);
    boolean known =
        ordinal != null
            && ordinal >= 1
            && ordinal <= items.size()
            && !hasStar(items.subList(0, ordinal));
    return ordinal != null && known ? items.get(ordinal - 1) : null;
  }

  static SqlNode ordinal(List<SqlNode> items, SqlNode item) {
    return SqlLiteral.createExactNumeric(
        Integer.toString(items.indexOf(item) + 1), SqlParserPos.ZERO);
  }

  /** The value that an ORDER BY key means, if it is a label or a position. Otherwise the key. */
  static SqlNode meant(List<SqlNode> items, SqlNode key) {
    SqlNode item =
        key instanceof SqlIdentifier name && name.isSimple()
            ? labelled(items, name.getSimple())
            : atOrdinal(items, key);
    return item == null ? key : value(item);
  }

  /** The direction of each key, as if they were the operands from {@code first} on. */
  static List<Step.SortKey> directions(List<SqlNode> keys, int first) {
    List<Step.SortKey> directions = new ArrayList<>();
    for (SqlNode key : keys) {
      boolean placesNulls = isSortOption(key) && key.getKind() != SqlKind.DESCENDING;
      SqlNode sorted = placesNulls ? ((SqlCall) key).operand(0) : key;
      boolean descending = sorted.getKind() == SqlKind.DESCENDING;
      boolean nullsFirst = placesNulls ? key.getKind() == SqlKind.NULLS_FIRST : descending;
      directions.add(new Step.SortKey(first + directions.size(), descending, nullsFirst));
    }
    return directions;
  }

  static boolean isCall(SqlNode node, String function) {
    return node instanceof SqlCall call && call.getOperator().getName().equals(function);
  }
}
