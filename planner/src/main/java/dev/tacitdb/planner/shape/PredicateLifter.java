package dev.tacitdb.planner.shape;

import static dev.tacitdb.planner.shape.ExpressionLifter.call;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.List;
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

/** Lifts subqueries, and the predicates that come down to comparisons and NOT. */
final class PredicateLifter {
  private static final Opaque SUBQUERY = new Opaque(new Meaning.Subquery());

  private final Slots slots;
  private final UnaryOperator<SqlNode> expressions;
  private final UnaryOperator<SqlNode> queries;

  PredicateLifter(Slots slots, UnaryOperator<SqlNode> expressions, UnaryOperator<SqlNode> queries) {
    this.slots = slots;
    this.expressions = expressions;
    this.queries = queries;
  }

  SqlNode scalarSubquery(SqlNode query) {
    return subquery(SqlStdOperatorTable.SCALAR_QUERY, queries.apply(query));
  }

  SqlNode lift(SqlCall call) {
    return switch (call.getKind()) {
      case EXISTS ->
          subquery(SqlStdOperatorTable.EXISTS, queries.apply(unlimited(call.operand(0))));
      case IN -> in(call);
      case NOT_IN -> call("not", in(call));
      case SOME -> some(call, comparisonKind(call));
      case ALL -> call("not", some(call, comparisonKind(call).negateNullSafe()));
      case BETWEEN -> between(call, (SqlBetweenOperator) call.getOperator());
      default -> like(call, (SqlLikeOperator) call.getOperator());
    };
  }

  SqlNode comparison(SqlCall call) {
    SqlNode left = call.operand(0);
    SqlNode right = call.operand(1);
    if (call.getKind() == SqlKind.EQUALS) {
      return equal(left, right);
    }
    return left.getKind() == SqlKind.ROW
        ? call("not", equal(left, right))
        : compare("<>", left, right);
  }

  private SqlNode in(SqlCall call) {
    if (!(call.operand(1) instanceof SqlNodeList list)) {
      List<SqlNode> fields = fields(call.operand(0)).stream().map(expressions).toList();
      SqlNode left =
          fields.size() == 1
              ? fields.get(0)
              : SqlStdOperatorTable.ROW.createCall(SqlParserPos.ZERO, fields);
      return subquery(SqlStdOperatorTable.IN, left, queries.apply(call.operand(1)));
    }
    return Opaque.function("or")
        .call(list.stream().map(item -> equal(call.operand(0), item)).toList());
  }

  private SqlNode some(SqlCall call, SqlKind comparison) {
    if (call.operand(1) instanceof SqlNodeList) {
      throw Refusal.unsupported("ANY or ALL over an array");
    }
    if (comparison == SqlKind.EQUALS) {
      return in(call);
    }
    SqlNode left = expressions.apply(call.operand(0));
    return subquery(SqlStdOperatorTable.some(comparison), left, queries.apply(call.operand(1)));
  }

  private SqlNode equal(SqlNode left, SqlNode right) {
    if (left.getKind() != SqlKind.ROW || right.getKind() != SqlKind.ROW) {
      return compare("=", left, right);
    }
    List<SqlNode> lefts = fields(left);
    List<SqlNode> rights = fields(right);
    if (lefts.size() != rights.size()) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "Rows of different lengths cannot be compared");
    }
    List<SqlNode> terms = new ArrayList<>();
    for (int i = 0; i < lefts.size(); i++) {
      terms.add(equal(lefts.get(i), rights.get(i)));
    }
    return Opaque.function("and").call(terms);
  }

  private SqlNode between(SqlCall call, SqlBetweenOperator operator) {
    SqlNode result = range(call.operand(0), call.operand(1), call.operand(2));
    if (operator.flag == SqlBetweenOperator.Flag.SYMMETRIC) {
      result = call("or", result, range(call.operand(0), call.operand(2), call.operand(1)));
    }
    return operator.isNegated() ? call("not", result) : result;
  }

  private SqlNode range(SqlNode value, SqlNode low, SqlNode high) {
    return call("and", compare(">=", value, low), compare("<=", value, high));
  }

  private SqlNode like(SqlCall call, SqlLikeOperator operator) {
    SqlNode text = expressions.apply(call.operand(0));
    SqlNode pattern =
        call.operandCount() == 2
            ? expressions.apply(call.operand(1))
            : escaped(call.operand(1), call.operand(2));
    SqlNode result = call(operator.isCaseSensitive() ? "like" : "ilike", text, pattern);
    return operator.isNegated() ? call("not", result) : result;
  }

  private SqlNode escaped(SqlNode patternNode, SqlNode escapeNode) {
    Secret pattern = Literals.secret(patternNode);
    Secret escape = Literals.secret(escapeNode);
    if (pattern == null || escape == null) {
      throw Refusal.unsupported("ESCAPE with a computed pattern");
    }
    return ExpressionLifter.slot(
        slots.slot(patternNode, new Secret.Escaped(pattern, escape)), true);
  }

  private SqlNode compare(String operator, SqlNode left, SqlNode right) {
    return call(operator, expressions.apply(left), expressions.apply(right));
  }

  private static SqlNode subquery(SqlOperator operator, SqlNode... operands) {
    return SUBQUERY.call(operator.createCall(SqlParserPos.ZERO, operands));
  }

  /** EXISTS is the same without a positive LIMIT, which in a correlated subquery is unsupported. */
  private static SqlNode unlimited(SqlNode query) {
    if (query instanceof SqlOrderBy ordered && ordered.offset == null && ordered.fetch != null) {
      Integer limit = Literals.integer(ordered.fetch);
      return limit != null && limit > 0 ? ordered.query : query;
    }
    return query;
  }

  private static SqlKind comparisonKind(SqlCall quantified) {
    return ((SqlQuantifyOperator) quantified.getOperator()).comparisonKind;
  }

  private static List<SqlNode> fields(SqlNode node) {
    return node.getKind() == SqlKind.ROW ? ((SqlCall) node).getOperandList() : List.of(node);
  }
}
