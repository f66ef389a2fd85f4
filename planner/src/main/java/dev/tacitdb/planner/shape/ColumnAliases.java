package dev.tacitdb.planner.shape;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** {@code table AS alias (columns)}, whose list validation may have to complete. */
public final class ColumnAliases extends SqlBasicCall {
  private final List<SqlNode> operands;

  ColumnAliases(List<SqlNode> operands) {
    super(SqlStdOperatorTable.AS, operands, ZERO);
    this.operands = new ArrayList<>(operands);
  }

  /** The aliases alone, in a list that may be added to. */
  public List<SqlNode> columns() {
    return operands.subList(2, operands.size());
  }

  @Override
  public List<SqlNode> getOperandList() {
    return operands;
  }

  @Override
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public <S extends SqlNode> S operand(int position) {
    return (S) operands.get(position);
  }

  @Override
  public int operandCount() {
    return operands.size();
  }

  @Override
  public void setOperand(int position, @Nullable SqlNode operand) {
    operands.set(position, Objects.requireNonNull(operand));
  }
}
