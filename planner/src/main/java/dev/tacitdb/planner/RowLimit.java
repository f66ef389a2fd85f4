package dev.tacitdb.planner;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.planner.syntax.Markers;
import dev.tacitdb.planner.syntax.Statement;
import dev.tacitdb.planner.value.TypedNull;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.jspecify.annotations.Nullable;

/**
 * A query whose outermost LIMIT is a parameter, so that a maximum of rows can lower it.
 *
 * @param parameter negative if the statement can take no limit
 * @param written the query's own LIMIT, if that was a literal
 */
public record RowLimit(ParsedStatement statement, int parameter, @Nullable BigDecimal written) {
  public static RowLimit of(ParsedStatement parsed) {
    if (parsed.explain() != null
        || !(parsed.statement() instanceof Statement.Data data)
        || !data.tree().isA(SqlKind.QUERY)
        || !(parsed.shape().target() instanceof Shape.Reply)) {
      return new RowLimit(parsed, -1, null);
    }
    SqlOrderBy query =
        data.tree() instanceof SqlOrderBy ordered
            ? ordered
            : new SqlOrderBy(ZERO, data.tree(), SqlNodeList.EMPTY, null, null);
    if (query.orderList.stream().anyMatch(RowLimit::isComputedLimit)) {
      return new RowLimit(parsed, -1, null);
    }
    if (query.fetch != null && !(query.fetch instanceof SqlNumericLiteral)) {
      return new RowLimit(
          parsed, query.fetch instanceof SqlDynamicParam own ? own.getIndex() : -1, null);
    }
    int added = data.argumentCount();
    SqlNode limited =
        new SqlOrderBy(
            ZERO, query.query, query.orderList, query.offset, new SqlDynamicParam(added, ZERO));
    return new RowLimit(
        parsed.withTree(limited, added + 1),
        added,
        query.fetch instanceof SqlNumericLiteral own ? own.getValueAs(BigDecimal.class) : null);
  }

  /** The arguments of this statement, from those of the original. */
  public List<@Nullable Object> arguments(List<@Nullable Object> given, long maxRows) {
    List<@Nullable Object> arguments = new ArrayList<>(given);
    if (parameter == given.size()) {
      arguments.add(written);
    }
    if (parameter >= 0 && exceeds(arguments.get(parameter), maxRows)) {
      arguments.set(parameter, maxRows);
    }
    return arguments;
  }

  private static boolean isComputedLimit(SqlNode key) {
    return key instanceof SqlCall call
        && List.of(Markers.LIMIT, Markers.LIMIT_WITH_TIES).contains(call.getOperator().getName());
  }

  private static boolean exceeds(@Nullable Object limit, long maxRows) {
    return limit == null
        || limit instanceof TypedNull
        || (limit instanceof Number number && number.doubleValue() > maxRows);
  }
}
