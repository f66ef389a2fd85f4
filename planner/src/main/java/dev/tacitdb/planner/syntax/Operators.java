package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Refusal;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlPostfixOperator;
import org.apache.calcite.sql.SqlPrefixOperator;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The operators that Calcite lacks, or to which it gives another precedence than PostgreSQL. */
public final class Operators {
  /** Binds tighter than any other. */
  public static final SqlOperator CAST = binary("::", SqlKind.CAST, 94);

  /** After a cast, makes it one to an array of that type. */
  public static final SqlOperator ARRAY_TYPE =
      new SqlPostfixOperator("[]", SqlKind.OTHER, 92, null, null, null);

  /** Binds between multiplication and a sign. */
  public static final SqlOperator POWER = binary("^", SqlKind.OTHER, 70);

  /** Between LIKE and addition. */
  private static final int OTHER_PRECEDENCE = 36;

  private static final Set<String> BYTEWISE_COLLATIONS = Words.of("C POSIX default ucs_basic");

  private Operators() {}

  /** Any other operator between two operands, such as {@code ||}. */
  public static SqlOperator infix(String name) {
    return binary(name, SqlKind.OTHER, OTHER_PRECEDENCE);
  }

  public static SqlOperator prefix(String name) {
    return new SqlPrefixOperator(name, SqlKind.OTHER, OTHER_PRECEDENCE, null, null, null);
  }

  /** The plain call that a function's own syntax stands for. */
  public static SqlNode call(String name, SqlParserPos place, List<SqlNode> operands) {
    var identifier = new SqlIdentifier(name, place);
    return new SqlUnresolvedFunction(
            identifier, null, null, null, null, SqlFunctionCategory.USER_DEFINED_FUNCTION)
        .createCall(place, operands);
  }

  public static void checkCollation(SqlIdentifier name) {
    if (!BYTEWISE_COLLATIONS.contains(Names.last(name))) {
      throw Refusal.unsupported("COLLATE \"" + Names.last(name) + "\"");
    }
  }

  private static SqlOperator binary(String name, SqlKind kind, int precedence) {
    return new SqlBinaryOperator(name, kind, precedence, true, null, null, null);
  }
}
