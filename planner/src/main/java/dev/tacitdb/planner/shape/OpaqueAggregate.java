package dev.tacitdb.planner.shape;

import dev.tacitdb.planner.syntax.Words;
import java.util.Set;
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
  static final Set<String> NAMES = Words.of("avg bool_and bool_or count every max min sum");

  public OpaqueAggregate(String name) {
    super(
        name,
        null,
        SqlKind.OTHER_FUNCTION,
        binding -> Opaque.anyType(binding.getTypeFactory()),
        null,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.SYSTEM,
        false,
        false,
        Optionality.FORBIDDEN);
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    call.getOperandList().forEach(operand -> validator.deriveType(scope, operand));
    return Opaque.anyType(validator.getTypeFactory());
  }
}
