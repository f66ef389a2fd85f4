package dev.tacitdb.planner.shape;

import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.util.SqlVisitor;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/**
 * An operator that Calcite knows nothing about. It takes any operands and gives the type ANY, so
 * Calcite neither types it by rules that are not PostgreSQL's nor simplifies it.
 */
public final class Opaque extends SqlOperator {
  /** The one operator that Calcite sees as a BOOLEAN, as it needs to in WHERE, ON and HAVING. */
  public static final Opaque CONDITION = function("condition");

  /** A count that is zero where a join has found no group. */
  public static final Opaque COUNTED = function("counted");

  /** Hides a column of an enclosing query from Calcite's check that every column is grouped. */
  public static final Opaque OUTER_COLUMN = function("outer column");

  private static final int PRECEDENCE = 100;

  private final Meaning meaning;

  public Opaque(Meaning meaning) {
    super(meaning.toString(), SqlKind.OTHER_FUNCTION, PRECEDENCE, true, null, null, null);
    this.meaning = meaning;
  }

  public static Opaque function(String name) {
    return new Opaque(new Meaning.Function(name));
  }

  /** The type of every column and value, as far as Calcite knows. */
  public static RelDataType anyType(RelDataTypeFactory types) {
    return types.createTypeWithNullability(types.createSqlType(SqlTypeName.ANY), true);
  }

  public Meaning meaning() {
    return meaning;
  }

  public SqlCall call(List<SqlNode> operands) {
    return createCall(SqlParserPos.ZERO, operands);
  }

  public SqlCall call(SqlNode... operands) {
    return call(List.of(operands));
  }

  public RelDataType type(RelDataTypeFactory types) {
    return equals(CONDITION)
        ? types.createTypeWithNullability(types.createSqlType(SqlTypeName.BOOLEAN), true)
        : anyType(types);
  }

  @Override
  public SqlSyntax getSyntax() {
    return SqlSyntax.FUNCTION;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    call.getOperandList().forEach(operand -> validator.deriveType(scope, operand));
    return type(validator.getTypeFactory());
  }

  @Override
  public <R> void acceptCall(
      SqlVisitor<R> visitor,
      SqlCall call,
      boolean onlyExpressions,
      SqlBasicVisitor.ArgHandler<R> handler) {
    if (visitor instanceof SqlShuttle || !equals(OUTER_COLUMN)) {
      super.acceptCall(visitor, call, onlyExpressions, handler);
    }
  }

  @Override
  public RelDataType inferReturnType(SqlOperatorBinding binding) {
    return type(binding.getTypeFactory());
  }

  @Override
  public boolean checkOperandTypes(SqlCallBinding binding, boolean throwOnFailure) {
    return true;
  }
}
