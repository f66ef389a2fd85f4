package dev.tacitdb.planner.shape;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.jspecify.annotations.Nullable;

/** The names, stars and subqueries in a lifted expression of RETURNING or ON CONFLICT. */
public final class Leaves {
  private Leaves() {}

  /** Anything else is a call of an {@link Opaque} operator. */
  public static boolean isLeaf(SqlNode node) {
    if (node instanceof SqlCall call && call.getOperator() instanceof Opaque operator) {
      return operator.meaning() instanceof Meaning.Subquery;
    }
    if (node instanceof SqlIdentifier) {
      return true;
    }
    throw new Refusal(
        SqlState.GROUPING_ERROR, "RETURNING and ON CONFLICT can have no aggregate function");
  }

  /** All within a tree and its subqueries, but for labels and aliases. */
  public static List<SqlIdentifier> names(SqlNode tree) {
    List<SqlIdentifier> names = new ArrayList<>();
    tree.accept(
        new SqlBasicVisitor<@Nullable Void>() {
          @Override
          public @Nullable Void visit(SqlIdentifier name) {
            names.add(name);
            return null;
          }

          @Override
          public @Nullable Void visit(SqlCall call) {
            return call.getKind() == SqlKind.AS ? call.operand(0).accept(this) : super.visit(call);
          }
        });
    return names;
  }

  static Stream<SqlNode> of(SqlNode node) {
    return isLeaf(node)
        ? Stream.of(node)
        : ((SqlCall) node).getOperandList().stream().flatMap(Leaves::of);
  }
}
