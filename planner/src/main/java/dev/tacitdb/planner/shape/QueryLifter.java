package dev.tacitdb.planner.shape;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.Parser;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/** Copies a query, lifting the constants out of its expressions. */
final class QueryLifter {
  private final Slots slots;
  private final ExpressionLifter expressions;
  private final ValuesLifter values;

  QueryLifter(Slots slots) {
    this.slots = slots;
    this.expressions = new ExpressionLifter(slots, this::lift);
    this.values = new ValuesLifter(slots, expressions);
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
    return query instanceof SqlOrderBy ordered ? ordered(ordered) : body(query, List.of());
  }

  /** A query, given the ORDER BY keys that follow it. */
  private SqlNode body(SqlNode query, List<SqlNode> order) {
    slots.countNode();
    return switch (query.getKind()) {
      case SELECT -> selection((SqlSelect) query, order);
      case ORDER_BY -> lift(query);
      case WITH -> with((SqlWith) query, order);
      case VALUES -> values.query((SqlCall) query);
      case UNION, INTERSECT, EXCEPT -> setOperation((SqlCall) query);
      case EXPLICIT_TABLE ->
          select(List.of(SqlIdentifier.star(ZERO)), from(((SqlCall) query).operand(0)), null);
      default -> throw new Refusal(SqlState.SYNTAX_ERROR, "A query is expected here: " + query);
    };
  }

  private SqlNode ordered(SqlOrderBy ordered) {
    SqlNode body = body(ordered.query, ordered.orderList);
    SqlNode inner = ordered.query instanceof SqlWith with ? with.body : ordered.query;
    List<SqlNode> items = inner instanceof SqlSelect select ? select.getSelectList() : List.of();
    var keys = new SqlNodeList(ZERO);
    ordered.orderList.forEach(key -> keys.add(orderKey(key, items)));
    return new SqlOrderBy(ZERO, body, keys, count(ordered.offset), count(ordered.fetch));
  }

  /** As in PostgreSQL, a bare name is first an output's label; within an expression it never is. */
  private SqlNode orderKey(SqlNode key, List<SqlNode> items) {
    if (SelectItems.isSortOption(key)) {
      SqlCall call = (SqlCall) key;
      return call.getOperator().createCall(ZERO, orderKey(call.operand(0), items));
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

  private SqlNode ordinalOrExpression(SqlNode key) {
    if (Literals.integer(key) != null) {
      return key;
    }
    if (Literals.secret(key) instanceof Secret.Literal) {
      throw new Refusal(
          SqlState.SYNTAX_ERROR, "A constant in ORDER BY or GROUP BY must be a column's position");
    }
    return expressions.lift(key);
  }

  /** Calcite allows only its own kind of parameter in LIMIT and OFFSET. Its index is the slot. */
  private @Nullable SqlNode count(@Nullable SqlNode node) {
    if (node == null) {
      return null;
    }
    Secret count = Objects.requireNonNull(Literals.secret(node));
    return new SqlDynamicParam(slots.slot(node, count), ZERO);
  }

  private SqlNode selection(SqlSelect select, List<SqlNode> order) {
    shareCopies(select, order);
    SqlSelect result =
        select(
            select.getSelectList().stream().map(this::item).toList(),
            from(select.getFrom()),
            expressions.condition(select.getWhere()));
    if (select.isDistinct()) {
      result.setOperand(0, SqlNode.clone(Objects.requireNonNull(select.getOperandList().get(0))));
    }
    if (select.getGroup() != null) {
      var keys = new SqlNodeList(ZERO);
      select.getGroup().forEach(key -> keys.add(groupKey(key, select.getSelectList())));
      result.setGroupBy(keys);
    }
    result.setHaving(expressions.condition(select.getHaving()));
    return result;
  }

  private SqlNode groupKey(SqlNode key, List<SqlNode> items) {
    if (key instanceof SqlNodeList none && none.isEmpty()) {
      return key;
    }
    if (key instanceof SqlCall call && call.getOperator().getName().matches("rollup|cube")) {
      throw Refusal.unsupported("Grouping by " + call.getOperator().getName());
    }
    SqlNode item = SelectItems.atOrdinal(items, key);
    return item == null ? ordinalOrExpression(key) : expressions.lift(SelectItems.value(item));
  }

  private void shareCopies(SqlSelect select, List<SqlNode> order) {
    List<SqlNode> items = select.getSelectList();
    List<SqlNode> keys = new ArrayList<>();
    for (SqlNode key : Objects.requireNonNullElse(select.getGroup(), SqlNodeList.EMPTY)) {
      SqlNode item =
          key instanceof SqlIdentifier name && name.isSimple()
              ? SelectItems.labelled(items, name.getSimple())
              : SelectItems.atOrdinal(items, key);
      SqlNode original = item == null ? key : SelectItems.value(item);
      if (!Copies.share(original, keys, slots)) {
        keys.add(original);
      }
    }
    Copies.shareWithin(select.getSelectList(), keys, slots);
    Copies.shareWithin(select.getHaving(), keys, slots);
    List<SqlNode> outputs = items.stream().map(SelectItems::value).toList();
    for (SqlNode key : order) {
      if (!select.isDistinct() || !Copies.share(SelectItems.sortValue(key), outputs, slots)) {
        Copies.shareWithin(key, keys, slots);
      }
    }
  }

  private SqlNode item(SqlNode item) {
    return SelectItems.isStar(item)
        ? item
        : Labels.as(expressions.lift(SelectItems.value(item)), Labels.of(item));
  }

  private @Nullable SqlNode from(@Nullable SqlNode from) {
    if (from == null) {
      return null;
    }
    if (from instanceof SqlIdentifier table) {
      return Names.table(table).equals(Parser.NO_TABLE) ? null : SqlNode.clone(table);
    }
    if (from instanceof SqlJoin join) {
      return join(join);
    }
    if (from.getKind() == SqlKind.AS || from.getKind() == SqlKind.LATERAL) {
      List<@Nullable SqlNode> operands = new ArrayList<>(((SqlCall) from).getOperandList());
      operands.set(0, from(operands.get(0)));
      return ((SqlCall) from).getOperator().createCall(ZERO, operands);
    }
    if (!from.isA(SqlKind.QUERY)) {
      throw Refusal.unsupported("A function in FROM");
    }
    return lift(from);
  }

  /** Calcite reads {@code a, b JOIN c} from left to right, but a comma binds more loosely. */
  private SqlNode join(SqlJoin join) {
    slots.countNode();
    SqlNode left = Objects.requireNonNull(from(join.getLeft()));
    SqlNode right = Objects.requireNonNull(from(join.getRight()));
    SqlNode condition =
        join.getConditionType() == JoinConditionType.ON
            ? expressions.condition(join.getCondition())
            : join.getCondition();
    if (join.getJoinType() != JoinType.COMMA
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

  private SqlNode with(SqlWith with, List<SqlNode> order) {
    var items = new SqlNodeList(ZERO);
    Set<String> names = new HashSet<>();
    for (SqlNode node : with.withList) {
      SqlWithItem item = (SqlWithItem) node;
      if (!names.add(item.name.getSimple())) {
        throw new Refusal(SqlState.DUPLICATE_ALIAS, "WITH names \"" + item.name + "\" twice");
      }
      items.add(
          new SqlWithItem(ZERO, item.name, item.columnList, lift(item.query), item.recursive));
    }
    return new SqlWith(ZERO, items, body(with.body, order));
  }

  private SqlNode setOperation(SqlCall call) {
    return call.getOperator().createCall(ZERO, lift(call.operand(0)), lift(call.operand(1)));
  }
}
