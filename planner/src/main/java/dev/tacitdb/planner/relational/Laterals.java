package dev.tacitdb.planner.relational;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.Opaque;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.jspecify.annotations.Nullable;

/**
 * Closes a LATERAL subquery as {@link Converter} does any other. The condition of its join becomes
 * a call of the ON condition, and then of each placeholder and the left column that it stands for.
 */
final class Laterals {
  static final String FUNCTION = "\0lateral";

  /** A join that is being converted. */
  private record Frame(SqlNode left, List<RexNode> outerValues) {}

  private final SqlValidator validator;
  private final Terms terms;
  private final Deque<Frame> frames = new ArrayDeque<>();

  Laterals(SqlValidator validator, Terms terms) {
    this.validator = validator;
    this.terms = terms;
  }

  void enter(SqlJoin join) {
    frames.push(new Frame(join.getLeft(), new ArrayList<>()));
  }

  /** Null unless the table is on the left of an enclosing join. */
  @Nullable RexNode placeholder(SqlValidatorNamespace table, String column) {
    for (Frame frame : frames) {
      int offset = 0;
      for (SqlValidatorNamespace each : tables(frame.left).toList()) {
        if (each.equals(table)) {
          RelDataTypeField field =
              Objects.requireNonNull(each.getRowType().getField(column, true, false));
          RexNode placeholder = terms.placeholder();
          frame.outerValues.addAll(
              List.of(placeholder, new RexInputRef(offset + field.getIndex(), field.getType())));
          return placeholder;
        }
        offset += each.getRowType().getFieldCount();
      }
    }
    return null;
  }

  /** Ends the innermost join. Null if its right side used nothing of its left. */
  @Nullable RelNode leave(RelNode left, RelNode right, RexNode condition, JoinRelType type) {
    List<RexNode> outerValues = frames.pop().outerValues;
    if (outerValues.isEmpty()) {
      return null;
    } else if (type.generatesNullsOnLeft()) {
      throw new Refusal(
          SqlState.INVALID_COLUMN_REFERENCE, "A LATERAL reference needs an inner or a left join");
    }
    RexNode closed =
        terms.call(Opaque.function(FUNCTION), Terms.concat(List.of(condition), outerValues));
    return terms.join(left, right, type, List.of(closed));
  }

  private Stream<SqlValidatorNamespace> tables(SqlNode from) {
    return from instanceof SqlJoin join
        ? Stream.concat(tables(join.getLeft()), tables(join.getRight()))
        : Stream.of(Objects.requireNonNull(validator.getNamespace(from)));
  }
}
