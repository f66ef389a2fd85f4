package dev.tacitdb.planner.shape;

import static dev.tacitdb.planner.shape.ExpressionLifter.call;
import static dev.tacitdb.planner.shape.ExpressionLifter.name;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Lifts subqueries, and the predicates that come down to comparisons and NOT. */
final class PredicateLifter {
  private static final Opaque SUBQUERY = new Opaque(new Meaning.Subquery());
  private static final String SIMILAR = "similar_to_escape";
  private static final Map<String, String> MATCH_OPERATORS =
      Map.of("~", "~", "~*", "~*", "~~", "like", "~~*", "ilike");

  private final Slots slots;
  private final UnaryOperator<SqlNode> expressions;
  private final UnaryOperator<SqlNode> queries;
  private final ListLifter lists;

  PredicateLifter(Slots slots, UnaryOperator<SqlNode> expressions, UnaryOperator<SqlNode> queries) {
    this.slots = slots;
    this.expressions = expressions;
    this.queries = queries;
    this.lists = new ListLifter(expressions);
  }

  SqlNode scalarSubquery(SqlNode query) {
    return subquery(SqlStdOperatorTable.SCALAR_QUERY, queries.apply(query));
  }

  /** Null for any other call. */
  @Nullable SqlNode lift(SqlCall call) {
    return switch (call.getKind()) {
      case EXISTS ->
          subquery(SqlStdOperatorTable.EXISTS, queries.apply(unlimited(call.operand(0))));
      case IN -> in(call);
      case NOT_IN -> call("not", in(call));
      case SOME, ALL -> quantified(call, ((SqlQuantifyOperator) call.getOperator()).comparisonKind);
      case BETWEEN -> between(call, (SqlBetweenOperator) call.getOperator());
      case LIKE, SIMILAR -> like(call, (SqlLikeOperator) call.getOperator());
      case EQUALS,
          NOT_EQUALS,
          LESS_THAN,
          LESS_THAN_OR_EQUAL,
          GREATER_THAN,
          GREATER_THAN_OR_EQUAL,
          IS_DISTINCT_FROM,
          IS_NOT_DISTINCT_FROM ->
          lists.compare(name(call), call.operand(0), call.operand(1));
      case IS_NULL, IS_NOT_NULL ->
          call.operand(0).getKind() == SqlKind.ROW
              ? lists.testFields(name(call), call.operand(0))
              : null;
      default -> call.operandCount() == 2 ? matchOperator(call) : null;
    };
  }

  private SqlNode in(SqlCall call) {
    if (!(call.operand(1) instanceof SqlNodeList list)) {
      List<SqlNode> fields = ListLifter.fields(call.operand(0)).stream().map(expressions).toList();
      SqlNode left =
          fields.size() == 1
              ? fields.get(0)
              : SqlStdOperatorTable.ROW.createCall(SqlParserPos.ZERO, fields);
      return subquery(SqlStdOperatorTable.IN, left, queries.apply(call.operand(1)));
    }
    boolean several = list.stream().filter(item -> Literals.secret(item) != null).count() > 1;
    List<SqlNode> tests = new ArrayList<>();
    for (SqlNode item : list) {
      String operator = several && Literals.secret(item) != null ? "= listed" : "=";
      tests.add(lists.compare(operator, call.operand(0), item));
    }
    return Opaque.function("or").call(tests);
  }

  private SqlNode quantified(SqlCall call, SqlKind comparison) {
    boolean all = call.getKind() == SqlKind.ALL;
    if (!(call.operand(1) instanceof SqlNodeList list)) {
      return all ? call("not", some(call, comparison.negateNullSafe())) : some(call, comparison);
    }
    if (list.size() != 1) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "ANY and ALL take a subquery or an array");
    }
    return ListLifter.quantified(
        all, list.get(0), item -> lists.compare(comparison.sql, call.operand(0), item));
  }

  private SqlNode some(SqlCall call, SqlKind comparison) {
    if (comparison == SqlKind.EQUALS) {
      return in(call);
    }
    SqlNode left = expressions.apply(call.operand(0));
    return subquery(SqlStdOperatorTable.some(comparison), left, queries.apply(call.operand(1)));
  }

  private SqlNode between(SqlCall call, SqlBetweenOperator operator) {
    SqlNode result = range(call.operand(0), call.operand(1), call.operand(2));
    if (operator.flag == SqlBetweenOperator.Flag.SYMMETRIC) {
      result = call("or", result, range(call.operand(0), call.operand(2), call.operand(1)));
    }
    return operator.isNegated() ? call("not", result) : result;
  }

  private SqlNode range(SqlNode value, SqlNode low, SqlNode high) {
    return call("and", lists.compare(">=", value, low), lists.compare("<=", value, high));
  }

  private SqlNode like(SqlCall call, SqlLikeOperator operator) {
    String function =
        call.getKind() == SqlKind.SIMILAR ? SIMILAR : operator.isCaseSensitive() ? "like" : "ilike";
    return match(function, operator.isNegated(), call);
  }

  private @Nullable SqlNode matchOperator(SqlCall call) {
    boolean negated = name(call).startsWith("!");
    String function = MATCH_OPERATORS.get(name(call).substring(negated ? 1 : 0));
    return function == null ? null : match(function, negated, call);
  }

  /** The operands are a text, a pattern or ANY or ALL of some, and perhaps an escape. */
  private SqlNode match(String function, boolean negated, SqlCall call) {
    UnaryOperator<SqlNode> test =
        pattern -> {
          SqlNode text = expressions.apply(call.operand(0));
          SqlNode escape = call.operandCount() == 3 ? call.operand(2) : null;
          SqlNode result =
              function.equals(SIMILAR)
                  ? call("~", text, respelled(SIMILAR, pattern, escape))
                  : call(function, text, escaped(pattern, escape));
          return negated ? call("not", result) : result;
        };
    return call.operand(1) instanceof SqlCall list
            && list.operandCount() == 1
            && List.of("any", "all").contains(name(list))
        ? ListLifter.quantified(name(list).equals("all"), list.operand(0), test)
        : test.apply(call.operand(1));
  }

  private SqlNode escaped(SqlNode patternNode, @Nullable SqlNode escapeNode) {
    if (escapeNode == null) {
      return expressions.apply(patternNode);
    }
    Secret pattern = Literals.secret(patternNode);
    Secret escape = Literals.secret(escapeNode);
    return pattern == null || escape == null
        ? respelled("like_escape", patternNode, escapeNode)
        : ExpressionLifter.slot(slots.slot(patternNode, new Secret.Escaped(pattern, escape)), true);
  }

  private SqlNode respelled(String function, SqlNode pattern, @Nullable SqlNode escape) {
    return escape == null
        ? call(function, expressions.apply(pattern))
        : call(function, expressions.apply(pattern), expressions.apply(escape));
  }

  private static SqlNode subquery(SqlOperator operator, SqlNode... operands) {
    return SUBQUERY.call(operator.createCall(SqlParserPos.ZERO, operands));
  }

  /** EXISTS is the same without a positive LIMIT, which would keep it from being a semi join. */
  private static SqlNode unlimited(SqlNode query) {
    if (query instanceof SqlOrderBy ordered
        && ordered.offset == null
        && ordered.fetch != null
        && ordered.orderList.stream().noneMatch(Copies::hasAggregate)) {
      Integer limit = Literals.integer(ordered.fetch);
      return limit != null && limit > 0 ? ordered.query : query;
    }
    return query;
  }
}
