package dev.tacitdb.planner.optimize.logical;

import static dev.tacitdb.planner.optimize.logical.Expressions.readsOnly;

import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Makes keys of the equalities between a join's sides, computing the operands that need it. */
public final class JoinKeys {
  private final ColumnNames names;

  public JoinKeys(ColumnNames names) {
    this.names = names;
  }

  public Node extract(Node node) {
    if (!(node instanceof Node.Join join)) {
      return node;
    }
    Set<Column> leftColumns = join.left().columns();
    Set<Column> rightColumns = join.right().columns();
    Node left = join.left();
    Node right = join.right();
    List<Node.Key> keys = new ArrayList<>();
    List<Expr> residual = new ArrayList<>();
    for (Expr conjunct : join.residual()) {
      Optional<Comparison> equality =
          Comparison.between(conjunct, leftColumns, rightColumns)
              .filter(Comparison::isEquality)
              .filter(c -> !isGuarded(c.left(), residual, leftColumns))
              .filter(c -> !isGuarded(c.right(), residual, rightColumns))
              .flatMap(JoinKeys::atOneScale);
      if (equality.isEmpty()) {
        residual.add(conjunct);
        continue;
      }
      Comparison operands = equality.get();
      var key =
          new Node.Key(
              name(operands.left()),
              name(operands.right()),
              operands.operator() == Operator.NOT_DISTINCT);
      left = define(left, key.left(), operands.left());
      right = define(right, key.right(), operands.right());
      keys.add(key);
    }
    return new Node.Join(
        join.kind(), left, right, keys.stream().distinct().toList(), residual, join.mark());
  }

  /** Whether an earlier conjunct on the operand's own side may be there to keep it from failing. */
  private static boolean isGuarded(Expr operand, List<Expr> earlier, Set<Column> side) {
    return Expressions.canFault(operand)
        && earlier.stream().anyMatch(conjunct -> readsOnly(conjunct, side));
  }

  /** Exact keys must have one scale. Empty if no type holds both operands. */
  private static Optional<Comparison> atOneScale(Comparison equality) {
    int scale = Math.max(equality.left().type().scale(), equality.right().type().scale());
    return rescale(equality.left(), scale)
        .flatMap(
            left ->
                rescale(equality.right(), scale)
                    .map(right -> new Comparison(equality.operator(), left, right)));
  }

  private static Optional<Expr> rescale(Expr operand, int scale) {
    if (operand.type().scale() == scale) {
      return Optional.of(operand);
    }
    int digits = Types.wholeDigits(operand.type()) + scale;
    return digits > SqlType.MAX_DECIMAL_DIGITS
        ? Optional.empty()
        : Optional.of(
            new Expr.Call(Operator.CAST, List.of(operand), SqlType.decimal(digits, scale)));
  }

  private Column name(Expr operand) {
    return operand instanceof Column column ? column : names.fresh(operand.type());
  }

  /** Computes the operand below as many joins as possible, which leaves them free to reorder. */
  private static Node define(Node node, Column column, Expr operand) {
    if (operand instanceof Column) {
      return node;
    } else if (node instanceof Node.Join join && join.kind() != JoinKind.FULL) {
      if (readsOnly(operand, join.left().columns())) {
        return join.withInputs(define(join.left(), column, operand), join.right());
      } else if (join.kind() == JoinKind.INNER && readsOnly(operand, join.right().columns())) {
        return join.withInputs(join.left(), define(join.right(), column, operand));
      }
    }
    return new Node.Extend(node, Map.of(column, operand));
  }
}
