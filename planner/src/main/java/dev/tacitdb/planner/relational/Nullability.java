package dev.tacitdb.planner.relational;

import dev.tacitdb.planner.shape.Meaning;
import dev.tacitdb.planner.shape.Over;
import dev.tacitdb.planner.syntax.Words;
import dev.tacitdb.protocol.Catalog;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Finds the values that cannot be NULL. Where it cannot tell, they can. */
public final class Nullability {
  private static final Set<String> STRICT = Words.of("+ - * / % ||");
  private static final Set<String> NEVER_NULL =
      Words.of("count cume_dist dense_rank percent_rank rank row_number");

  private Nullability() {}

  public static boolean isNullable(RelNode rel, int column) {
    if (rel instanceof TableScan scan
        && SourceTable.origin(scan) instanceof SourceTable.Stored stored) {
      List<Catalog.Column> columns = stored.table().columns();
      return column < columns.size() && columns.get(column).nullable();
    }
    if (rel instanceof Project project) {
      return isNullable(project.getInput(), project.getProjects().get(column));
    }
    if (rel instanceof Filter || rel instanceof Sort || rel instanceof SetOp) {
      return rel.getInputs().stream().anyMatch(input -> isNullable(input, column));
    }
    if (rel instanceof Aggregate aggregate) {
      int keys = aggregate.getGroupCount();
      return column < keys
          ? isNullable(aggregate.getInput(), aggregate.getGroupSet().nth(column))
          : !aggregate.getAggCallList().get(column - keys).getAggregation().isName("count", true);
    }
    return !(rel instanceof Join join) || isNullableInJoin(join, column);
  }

  static boolean isNullable(RelNode input, RexNode value) {
    if (value instanceof RexInputRef column) {
      return isNullable(input, column.getIndex());
    }
    if (!(value instanceof RexCall call)) {
      return true;
    }
    Meaning meaning = Terms.meaning(call);
    if (meaning instanceof Meaning.Slot slot) {
      return slot.nullable();
    }
    if (meaning instanceof Over over) {
      return !NEVER_NULL.contains(over.function());
    }
    if (meaning instanceof Meaning.Cast
        || (meaning instanceof Meaning.Function function && STRICT.contains(function.name()))) {
      return call.getOperands().stream().anyMatch(operand -> isNullable(input, operand));
    }
    return !Terms.is(call, "counted");
  }

  private static boolean isNullableInJoin(Join join, int column) {
    int leftWidth = Terms.width(join.getLeft());
    if (column < leftWidth) {
      return join.getJoinType().generatesNullsOnLeft() || isNullable(join.getLeft(), column);
    }
    return switch (join.getJoinType()) {
      case INNER, RIGHT -> isNullable(join.getRight(), column - leftWidth);
      default -> true;
    };
  }
}
