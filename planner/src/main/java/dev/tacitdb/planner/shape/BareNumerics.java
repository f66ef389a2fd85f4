package dev.tacitdb.planner.shape;

import dev.tacitdb.planner.syntax.TypeName;
import java.util.HashSet;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;

/** Finds the columns of a query that are written as a cast to NUMERIC with no precision. */
public final class BareNumerics {
  private BareNumerics() {}

  /** Their labels, unless another column has the same. */
  public static Set<String> in(SqlNode query) {
    if (query instanceof SqlSelect select) {
      Set<String> labels = new HashSet<>();
      select.getSelectList().stream()
          .filter(BareNumerics::isOne)
          .map(Labels::of)
          .forEach(labels::add);
      select.getSelectList().stream()
          .filter(item -> !isOne(item))
          .map(Labels::of)
          .forEach(labels::remove);
      return labels;
    } else if (query instanceof SqlWith with) {
      return in(with.body);
    }
    boolean wraps = query instanceof SqlOrderBy || query.isA(SqlKind.SET_QUERY);
    return wraps ? in(((SqlCall) query).operand(0)) : Set.of();
  }

  private static boolean isOne(SqlNode item) {
    if (item.getKind() == SqlKind.AS) {
      return isOne(((SqlCall) item).operand(0));
    }
    return item.getKind() == SqlKind.CAST
        && Literals.castType((SqlCall) item).resolve().equals(TypeName.ANY_NUMERIC);
  }
}
