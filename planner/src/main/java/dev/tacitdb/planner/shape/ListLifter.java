package dev.tacitdb.planner.shape;

import static dev.tacitdb.planner.shape.ExpressionLifter.call;
import static dev.tacitdb.planner.shape.ExpressionLifter.name;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.pattern.ArrayText;
import dev.tacitdb.planner.syntax.Operators;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Spells out comparisons of rows field by field, and those with an array item by item. */
final class ListLifter {
  private final UnaryOperator<SqlNode> expressions;

  ListLifter(UnaryOperator<SqlNode> expressions) {
    this.expressions = expressions;
  }

  static List<SqlNode> fields(SqlNode node) {
    return node.getKind() == SqlKind.ROW ? ((SqlCall) node).getOperandList() : List.of(node);
  }

  /** ANY or ALL of a test, which is given each item before it is lifted. */
  static SqlNode quantified(boolean all, SqlNode array, Function<SqlNode, SqlNode> test) {
    List<SqlNode> tests = items(array).stream().map(test).toList();
    SqlNode ofNone = all ? call("true") : call("not", call("true"));
    return tests.isEmpty() ? ofNone : Opaque.function(all ? "and" : "or").call(tests);
  }

  /** Of two values, or of two rows. */
  SqlNode compare(String operator, SqlNode left, SqlNode right) {
    if (left.getKind() != SqlKind.ROW || right.getKind() != SqlKind.ROW) {
      return call(operator, expressions.apply(left), expressions.apply(right));
    }
    List<SqlNode> lefts = fields(left);
    List<SqlNode> rights = fields(right);
    if (lefts.size() != rights.size()) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "Rows of different lengths cannot be compared");
    }
    return switch (operator) {
      case "<>" -> call("not", compare("=", left, right));
      case "is distinct from" -> call("not", compare("is not distinct from", left, right));
      case "<", "<=", ">", ">=" -> ordered(operator, lefts, rights);
      default -> {
        List<SqlNode> terms = new ArrayList<>();
        for (int i = 0; i < lefts.size(); i++) {
          terms.add(compare(operator, lefts.get(i), rights.get(i)));
        }
        yield Opaque.function("and").call(terms);
      }
    };
  }

  /** IS NULL and IS NOT NULL hold for a row if they do for all of its fields. */
  SqlNode testFields(String test, SqlNode row) {
    return Opaque.function("and")
        .call(fields(row).stream().map(field -> call(test, expressions.apply(field))).toList());
  }

  /** The bound on the first field stands alone, so that an index can use it. */
  private SqlNode ordered(String operator, List<SqlNode> lefts, List<SqlNode> rights) {
    String strictly = operator.substring(0, 1);
    int last = lefts.size() - 1;
    SqlNode result = compare(operator, lefts.get(last), rights.get(last));
    for (int i = last - 1; i >= 0; i--) {
      SqlNode decides = compare(strictly, lefts.get(i), rights.get(i));
      SqlNode bound = compare(strictly + "=", lefts.get(i), rights.get(i));
      result = call("and", bound, call("or", decides, result));
    }
    return result;
  }

  private static List<SqlNode> items(SqlNode array) {
    if (array.getKind() == SqlKind.ARRAY_VALUE_CONSTRUCTOR) {
      return ((SqlCall) array).getOperandList();
    }
    if (array instanceof SqlCharStringLiteral literal) {
      SqlParserPos place = array.getParserPosition();
      return ArrayText.items(literal.getValueAs(String.class)).stream()
          .<SqlNode>map(
              item ->
                  item == null
                      ? SqlLiteral.createNull(place)
                      : SqlLiteral.createCharString(item, place))
          .toList();
    }
    if (array instanceof SqlCall typed
        && name(typed).equals(Operators.ARRAY_TYPE.getName())
        && typed.operand(0) instanceof SqlCall cast
        && cast.getKind() == SqlKind.CAST) {
      return items(cast.operand(0)).stream()
          .<SqlNode>map(
              item -> Operators.CAST.createCall(item.getParserPosition(), item, cast.operand(1)))
          .toList();
    }
    throw Refusal.unsupported(
        "This operator with ANY or ALL of anything but ARRAY[...] or '{...}'");
  }
}
