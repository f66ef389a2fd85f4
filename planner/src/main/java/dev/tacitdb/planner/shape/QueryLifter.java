package dev.tacitdb.planner.shape;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.Parser;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Copies a query, lifting the constants out of its expressions. */
final class QueryLifter {
  private final Slots slots;
  private final ExpressionLifter expressions;
  private final ValuesLifter values;
  private final OrderLifter orders;
  private final WindowLifter windows;
  private final WithLifter withs = new WithLifter(this::lift);

  QueryLifter(Slots slots) {
    this.slots = slots;
    this.expressions = new ExpressionLifter(slots, this::lift);
    this.values = new ValuesLifter(slots, expressions);
    this.orders = new OrderLifter(slots, expressions);
    this.windows = expressions.aggregates().windows();
  }

  ExpressionLifter expressions() {
    return expressions;
  }

  ValuesLifter values() {
    return values;
  }

  static SqlSelect select(List<SqlNode> items, @Nullable SqlNode from, @Nullable SqlNode where) {
    SqlNodeList list = new SqlNodeList(items, ZERO);
    return new SqlSelect(
        ZERO, null, list, from, where, null, null, null, null, null, null, null, null);
  }

  SqlNode lift(SqlNode query) {
    return windows.forbidden(
        SqlState.WINDOWING_ERROR,
        () ->
            ordered(
                query instanceof SqlOrderBy ordered
                    ? ordered
                    : new SqlOrderBy(ZERO, query, SqlNodeList.EMPTY, null, null)));
  }

  /** A query, given the ORDER BY keys that follow it. */
  private SqlNode body(SqlNode query, List<SqlNode> order) {
    slots.countNode();
    return switch (query.getKind()) {
      case SELECT -> selection((SqlSelect) query, order);
      case ORDER_BY -> lift(query);
      case WITH -> with(((SqlWith) query).withList, () -> body(((SqlWith) query).body, order));
      case VALUES -> values.query((SqlCall) query);
      case UNION, INTERSECT, EXCEPT -> setOperation((SqlCall) query);
      case EXPLICIT_TABLE ->
          select(List.of(SqlIdentifier.star(ZERO)), from(((SqlCall) query).operand(0)), null);
      default -> throw new Refusal(SqlState.SYNTAX_ERROR, "A query is expected here: " + query);
    };
  }

  private SqlNode ordered(SqlOrderBy ordered) {
    if (ordered.query instanceof SqlOrderBy first) {
      return ordered(OrderLifter.merged(first, ordered));
    }
    SqlNode inner = ordered.query instanceof SqlWith with ? with.body : ordered.query;
    SqlSelect select = inner instanceof SqlSelect found ? found : null;
    List<SqlNode> order =
        select == null
            ? ordered.orderList
            : OrderLifter.withDistinctKeys(ordered.orderList, select);
    SqlNode body = body(ordered.query, order);
    if (order.isEmpty() && ordered.offset == null && ordered.fetch == null) {
      return body;
    }
    return select == null
        ? orders.lift(body, order, List.of(), ordered)
        : windows.allowed(
            select.getWindowList(),
            () -> orders.lift(body, order, OrderLifter.items(select), ordered));
  }

  private SqlNode selection(SqlSelect select, List<SqlNode> order) {
    List<SqlNode> items = OrderLifter.items(select);
    shareCopies(select, items, order);
    SqlSelect result =
        select(
            windows.allowed(select.getWindowList(), () -> items.stream().map(this::item).toList()),
            from(select.getFrom()),
            expressions.condition(select.getWhere()));
    if (select.isDistinct()) {
      result.setOperand(0, SqlNode.clone(Objects.requireNonNull(select.getOperandList().get(0))));
    }
    if (select.getGroup() != null) {
      result.setGroupBy(GroupingLifter.lift(select.getGroup(), key -> groupKey(key, items)));
    } else if (order.stream().anyMatch(Copies::hasAggregate)) {
      result.setGroupBy(new SqlNodeList(ZERO));
    }
    result.setHaving(expressions.condition(select.getHaving()));
    return result;
  }

  private SqlNode groupKey(SqlNode key, List<SqlNode> items) {
    SqlNode item = SelectItems.atOrdinal(items, key);
    return item == null
        ? orders.ordinalOrExpression(key)
        : expressions.lift(SelectItems.value(item));
  }

  private void shareCopies(SqlSelect select, List<SqlNode> items, List<SqlNode> order) {
    List<SqlNode> keys = new ArrayList<>();
    for (SqlNode key : GroupingLifter.keys(select.getGroup())) {
      SqlNode original = SelectItems.meant(items, key);
      if (!Copies.share(original, keys, slots)) {
        keys.add(original);
      }
    }
    items.forEach(item -> Copies.shareWithin(item, keys, slots));
    Copies.shareWithin(select.getHaving(), keys, slots);
    Copies.shareWithin(select.getWindowList(), keys, slots);
    List<SqlNode> outputs = items.stream().map(SelectItems::value).toList();
    for (SqlNode key : order) {
      if (!select.isDistinct() || !Copies.share(SelectItems.sortValue(key), outputs, slots)) {
        Copies.shareWithin(key, keys, slots);
      }
    }
  }

  /** Of a SELECT or a RETURNING. */
  SqlNode item(SqlNode item) {
    return SelectItems.isStar(item)
        ? item
        : Labels.as(expressions.lift(SelectItems.value(item)), Labels.of(item));
  }

  @Nullable SqlNode from(@Nullable SqlNode from) {
    if (from == null) {
      return null;
    }
    if (from instanceof SqlIdentifier table) {
      withs.checkReference(table);
      return Names.table(table).equals(Parser.NO_TABLE) ? null : SqlNode.clone(table);
    }
    if (from instanceof SqlJoin join) {
      return join(join, true);
    }
    if (SqlUtil.stripAs(from).getKind() == SqlKind.COLLECTION_TABLE) {
      return function((SqlCall) from);
    }
    if (from.getKind() == SqlKind.AS || from.getKind() == SqlKind.LATERAL) {
      List<SqlNode> operands = new ArrayList<>(((SqlCall) from).getOperandList());
      operands.set(0, Objects.requireNonNull(from(operands.get(0))));
      return operands.size() > 2
          ? new ColumnAliases(operands)
          : ((SqlCall) from).getOperator().createCall(ZERO, operands);
    }
    if (!from.isA(SqlKind.QUERY)) {
      throw Refusal.unsupported(from.getKind() + " in FROM");
    }
    return lift(from);
  }

  /** A lateral SELECT of the call. Its column has the table's name, unless it is given one. */
  private SqlNode function(SqlCall from) {
    SqlNode call = ((SqlCall) SqlUtil.stripAs(from)).operand(0);
    List<String> names = new ArrayList<>(List.of(Labels.of(call)));
    if (from.getKind() == SqlKind.AS) {
      names = SqlIdentifier.simpleNames(from.getOperandList().subList(1, from.operandCount()));
    }
    if (names.size() > 2) {
      throw new Refusal(SqlState.INVALID_COLUMN_REFERENCE, "A function in FROM has one column");
    }
    SqlNode value = Labels.as(expressions.lift(call), names.get(names.size() - 1));
    return Labels.as(
        SqlStdOperatorTable.LATERAL.createCall(ZERO, select(List.of(value), null, null)),
        names.get(0));
  }

  /**
   * Calcite reads {@code a, b JOIN c} from left to right, but a comma binds more loosely. A lateral
   * {@code c} must still see {@code a}, so it stays as read wherever that gives the same rows.
   */
  private SqlNode join(SqlJoin join, boolean laterOnesCommute) {
    slots.countNode();
    boolean commutes =
        join.getJoinType() == JoinType.COMMA
            || (laterOnesCommute
                && !join.getJoinType().generatesNullsOnLeft()
                && !join.isNatural()
                && join.getConditionType() != JoinConditionType.USING);
    SqlNode left =
        join.getLeft() instanceof SqlJoin earlier
            ? join(earlier, commutes)
            : Objects.requireNonNull(from(join.getLeft()));
    SqlNode right = Objects.requireNonNull(from(join.getRight()));
    SqlNode condition =
        join.getConditionType() == JoinConditionType.ON
            ? expressions.condition(join.getCondition())
            : join.getCondition();
    if (join.getJoinType() != JoinType.COMMA
        && !(commutes && SqlUtil.stripAs(right).getKind() == SqlKind.LATERAL)
        && left instanceof SqlJoin comma
        && comma.getJoinType() == JoinType.COMMA) {
      return joinLike(
          comma, comma.getLeft(), joinLike(join, comma.getRight(), right, condition), null);
    }
    return joinLike(join, left, right, condition);
  }

  private static SqlNode joinLike(
      SqlJoin model, SqlNode left, SqlNode right, @Nullable SqlNode condition) {
    return new SqlJoin(
        ZERO,
        left,
        model.isNaturalNode(),
        model.getJoinTypeNode(),
        right,
        model.getConditionTypeNode(),
        condition);
  }

  SqlNode with(SqlNodeList withList, Supplier<SqlNode> liftedBody) {
    return withs.lift(withList, liftedBody);
  }

  private SqlNode setOperation(SqlCall call) {
    return call.getOperator().createCall(ZERO, lift(call.operand(0)), lift(call.operand(1)));
  }
}
