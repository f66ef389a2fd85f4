package dev.tacitdb.planner.shape;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.util.Litmus;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Finds the copies of GROUP BY and DISTINCT expressions, and gives them their originals' slots so
 * that Calcite still recognises them. Nothing else is shared, since sharing shows the host that two
 * constants are equal.
 */
final class Copies {
  private Copies() {}

  /** Shares with the outermost copies within an expression, other than in aggregates. */
  static void shareWithin(@Nullable SqlNode node, List<SqlNode> originals, Slots slots) {
    if (node == null
        || originals.isEmpty()
        || node.isA(SqlKind.QUERY)
        || AggregateLifter.foldsGroups(node)
        || share(node, originals, slots)) {
      return;
    }
    parts(node).forEach(child -> shareWithin(child, originals, slots));
  }

  /** Whether an expression aggregates the groups of the query that it is in. */
  static boolean hasAggregate(@Nullable SqlNode node) {
    return node != null
        && !node.isA(SqlKind.QUERY)
        && (AggregateLifter.foldsGroups(node)
            || parts(node).stream().anyMatch(Copies::hasAggregate));
  }

  static boolean areSame(SqlNode a, SqlNode b) {
    return matches(a, b, new ArrayList<>());
  }

  /** The children, but that the function before an OVER aggregates no group and is passed over. */
  private static List<SqlNode> parts(SqlNode node) {
    if (node.getKind() != SqlKind.OVER) {
      return children(node);
    }
    List<SqlNode> parts = new ArrayList<>(children(node));
    while (parts.get(0).getKind() == SqlKind.FILTER) {
      parts.addAll(0, children(parts.remove(0)));
    }
    parts.addAll(children(parts.remove(0)));
    return parts;
  }

  /** Shares if the whole expression is a copy, and says whether it is. */
  static boolean share(SqlNode node, List<SqlNode> originals, Slots slots) {
    for (SqlNode original : originals) {
      List<Map.Entry<SqlNode, SqlNode>> pairs = new ArrayList<>();
      if (original instanceof SqlCall && matches(node, original, pairs)) {
        pairs.forEach(pair -> slots.share(pair.getKey(), pair.getValue()));
        return true;
      }
    }
    return false;
  }

  /** Names are not resolved yet, so a column matches with or without its table. */
  private static boolean matches(
      @Nullable SqlNode a, @Nullable SqlNode b, List<Map.Entry<SqlNode, SqlNode>> pairs) {
    if (a == null || b == null || a.getClass() != b.getClass()) {
      return a == null && b == null;
    }
    if (a instanceof SqlIdentifier name) {
      List<String> others = ((SqlIdentifier) b).names;
      int common = Math.min(name.names.size(), others.size());
      return Util.last(name.names, common).equals(Util.last(others, common));
    }
    if (a instanceof SqlCall call && !haveSameOperator(call, (SqlCall) b)) {
      return false;
    }
    if (a instanceof SqlCall || a instanceof SqlNodeList) {
      return allMatch(children(a), children(b), pairs);
    }
    pairs.add(Map.entry(a, b));
    if (a instanceof SqlNumericLiteral) {
      // Calcite takes the integer 2 and the decimal 2e0 for equal.
      return Objects.equals(Literals.secret(a), Literals.secret(b));
    }
    return a instanceof SqlDataTypeSpec
        ? a.toString().equals(b.toString())
        : !(a instanceof SqlDynamicParam) && a.equalsDeep(b, Litmus.IGNORE);
  }

  private static boolean haveSameOperator(SqlCall a, SqlCall b) {
    return a.getOperator().getName().equals(b.getOperator().getName())
        && AggregateLifter.isDistinct(a) == AggregateLifter.isDistinct(b);
  }

  private static boolean allMatch(
      List<SqlNode> a, List<SqlNode> b, List<Map.Entry<SqlNode, SqlNode>> pairs) {
    boolean same = a.size() == b.size();
    for (int i = 0; same && i < a.size(); i++) {
      same = matches(a.get(i), b.get(i), pairs);
    }
    return same;
  }

  private static List<SqlNode> children(SqlNode node) {
    if (node instanceof SqlCall call) {
      return call.getOperandList();
    }
    return node instanceof SqlNodeList list ? list : List.of();
  }
}
