package dev.tacitdb.planner.shape;

import dev.tacitdb.protocol.plan.Step;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;

/** An aggregate of which Calcite knows only that it is one. See {@link Opaque}. */
public final class OpaqueAggregate extends SqlAggFunction {
  private final String function;
  private final List<Step.SortKey> order;

  public OpaqueAggregate(String function) {
    this(function, List.of());
  }

  /** The keys of the order name operands. */
  OpaqueAggregate(String function, List<Step.SortKey> order) {
    super(
        order.isEmpty() ? function : function + order,
        null,
        SqlKind.OTHER_FUNCTION,
        binding -> Opaque.anyType(binding.getTypeFactory()),
        null,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.SYSTEM,
        false,
        false,
        Optionality.FORBIDDEN);
    this.function = function;
    this.order = order;
  }

  public String function() {
    return function;
  }

  public List<Step.SortKey> order() {
    return order;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    call.getOperandList().forEach(operand -> validator.deriveType(scope, operand));
    return Opaque.anyType(validator.getTypeFactory());
  }
}
