package dev.tacitdb.planner.syntax;

import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** {@code t AT TIME ZONE z}, which is {@code timezone(z, t)}. Only a cast binds tighter. */
public final class AtTimeZone extends SqlBinaryOperator {
  public AtTimeZone() {
    super("AT TIME ZONE", SqlKind.OTHER, 90, true, null, null, null);
  }

  @Override
  public SqlCall createCall(
      @Nullable SqlLiteral qualifier, SqlParserPos position, @Nullable SqlNode... operands) {
    var name = new SqlIdentifier("timezone", position);
    return new SqlUnresolvedFunction(name, null, null, null, null, SqlFunctionCategory.SYSTEM)
        .createCall(position, operands[1], operands[0]);
  }
}
