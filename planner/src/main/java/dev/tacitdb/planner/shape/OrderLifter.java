package dev.tacitdb.planner.shape;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Markers;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/**
 * Lifts ORDER BY, DISTINCT ON and the limits. Calcite sees those that it lacks as further keys,
 * which are calls named as in {@link Markers}. That of DISTINCT ON follows its keys.
 */
final class OrderLifter {
  private final Slots slots;
  private final ExpressionLifter expressions;

  OrderLifter(Slots slots, ExpressionLifter expressions) {
    this.slots = slots;
    this.expressions = expressions;
  }

  /** Empty if it has no DISTINCT ON. */
  static List<SqlNode> distinctKeys(SqlSelect select) {
    SqlNode first = select.getSelectList().get(0);
    return SelectItems.isCall(first, Markers.DISTINCT_ON)
        ? ((SqlCall) first).getOperandList()
        : List.of();
  }

  static List<SqlNode> items(SqlSelect select) {
    List<SqlNode> items = select.getSelectList();
    return distinctKeys(select).isEmpty() ? items : items.subList(1, items.size());
  }

  /**
   * The keys of DISTINCT ON come first. As in PostgreSQL, ORDER BY may give them in any order, and
   * may leave some out if it has no others.
   */
  static List<SqlNode> withDistinctKeys(List<SqlNode> order, SqlSelect select) {
    List<SqlNode> items = items(select);
    List<SqlNode> distinct = distinctKeys(select);
    if (distinct.isEmpty()) {
      return order;
    }
    List<SqlNode> keys =
        new ArrayList<>(order.stream().takeWhile(key -> isAmong(key, distinct, items)).toList());
    List<SqlNode> rest = order.subList(keys.size(), order.size());
    List<SqlNode> missing = distinct.stream().filter(key -> !isAmong(key, keys, items)).toList();
    if (!missing.isEmpty() && !rest.stream().allMatch(OrderLifter::isLimit)) {
      throw new Refusal(
          SqlState.INVALID_COLUMN_REFERENCE, "ORDER BY must begin with the keys of DISTINCT ON");
    }
    keys.addAll(missing);
    keys.add(select.getSelectList().get(0));
    keys.addAll(rest);
    return keys;
  }

  /** As in PostgreSQL, the clauses after a query in parentheses join those within them. */
  static SqlOrderBy merged(SqlOrderBy inner, SqlOrderBy outer) {
    if ((inner.offset != null && outer.offset != null)
        || (inner.fetch != null && outer.fetch != null)
        || Stream.of(inner, outer)
            .noneMatch(query -> query.orderList.stream().allMatch(OrderLifter::isLimit))) {
      throw repeatedClause();
    }
    List<SqlNode> keys =
        Stream.concat(inner.orderList.stream(), outer.orderList.stream())
            .sorted(Comparator.comparing(OrderLifter::isLimit))
            .toList();
    return new SqlOrderBy(
        ZERO,
        inner.query,
        new SqlNodeList(keys, ZERO),
        inner.offset == null ? outer.offset : inner.offset,
        inner.fetch == null ? outer.fetch : inner.fetch);
  }

  private static Refusal repeatedClause() {
    return new Refusal(
        SqlState.SYNTAX_ERROR, "A query can have one ORDER BY, one LIMIT and one OFFSET");
  }

  private static boolean isAmong(SqlNode key, List<SqlNode> others, List<SqlNode> items) {
    SqlNode value = SelectItems.meant(items, SelectItems.sortValue(key));
    return others.stream()
        .anyMatch(
            other -> Copies.areSame(value, SelectItems.meant(items, SelectItems.sortValue(other))));
  }

  private static boolean isLimit(SqlNode key) {
    return SelectItems.isCall(key, Markers.LIMIT)
        || SelectItems.isCall(key, Markers.LIMIT_WITH_TIES)
        || SelectItems.isCall(key, Markers.OFFSET);
  }

  /** Puts the keys, and the written query's limits, after a body that has been lifted. */
  SqlNode lift(SqlNode body, List<SqlNode> order, List<SqlNode> items, SqlOrderBy written) {
    var keys = new SqlNodeList(ZERO);
    order.stream().filter(key -> !isLimit(key)).forEach(key -> keys.add(key(key, items)));
    SqlNode offset = only(order, written.offset, Markers.OFFSET);
    SqlNode ties = only(order, null, Markers.LIMIT_WITH_TIES);
    SqlNode limit = only(order, only(order, written.fetch, Markers.LIMIT), Markers.LIMIT_WITH_TIES);
    if (ties == null && isCount(offset) && isCount(limit)) {
      return new SqlOrderBy(ZERO, body, keys, count(offset), count(limit));
    } else if (ties != null && keys.isEmpty()) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "WITH TIES needs an ORDER BY");
    }
    if (offset != null) {
      keys.add(ExpressionLifter.call(Markers.OFFSET, expressions.lift(offset)));
    }
    if (limit != null) {
      keys.add(
          ExpressionLifter.call(
              ties == null ? Markers.LIMIT : Markers.LIMIT_WITH_TIES, expressions.lift(limit)));
    }
    return new SqlOrderBy(ZERO, body, keys, null, null);
  }

  private static @Nullable SqlNode only(
      List<SqlNode> order, @Nullable SqlNode plain, String marker) {
    SqlNode found = plain;
    for (SqlNode key : order) {
      if (SelectItems.isCall(key, marker)) {
        if (found != null || ((SqlCall) key).operandCount() != 1) {
          throw repeatedClause();
        }
        found = ((SqlCall) key).operand(0);
      }
    }
    return found;
  }

  private boolean isCount(@Nullable SqlNode node) {
    return node == null || Literals.cell(node, slots.environment()) != null;
  }

  /** Calcite allows only its own kind of parameter in LIMIT and OFFSET. Its index is the slot. */
  private @Nullable SqlNode count(@Nullable SqlNode node) {
    return node == null
        ? null
        : new SqlDynamicParam(
            slots.slot(node, Objects.requireNonNull(Literals.cell(node, slots.environment()))),
            ZERO);
  }

  /** As in PostgreSQL, a bare name is first an output's label; within an expression it never is. */
  private SqlNode key(SqlNode key, List<SqlNode> items) {
    if (SelectItems.isSortOption(key)) {
      SqlCall call = (SqlCall) key;
      return call.getOperator().createCall(ZERO, key(call.operand(0), items));
    } else if (SelectItems.isCall(key, Markers.DISTINCT_ON)) {
      return ExpressionLifter.call(Markers.DISTINCT_ON);
    }
    if (key instanceof SqlIdentifier name && name.isSimple()) {
      SqlNode item = SelectItems.labelled(items, name.getSimple());
      if (item != null) {
        return SelectItems.hasStar(items)
            ? expressions.lift(SelectItems.value(item))
            : SelectItems.ordinal(items, item);
      }
    }
    return ordinalOrExpression(key);
  }

  SqlNode ordinalOrExpression(SqlNode key) {
    if (Literals.integer(key) != null) {
      return key;
    }
    if (Literals.secret(key) instanceof Secret.Literal) {
      throw new Refusal(
          SqlState.SYNTAX_ERROR, "A constant in ORDER BY or GROUP BY must be a column's position");
    }
    return expressions.lift(key);
  }
}
