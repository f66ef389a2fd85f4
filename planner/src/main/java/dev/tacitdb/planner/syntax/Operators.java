package dev.tacitdb.planner.syntax;

import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;

/** The operators that Calcite lacks, or to which it gives another precedence than PostgreSQL. */
public final class Operators {
  /** Binds tighter than any other. */
  public static final SqlOperator CAST = binary("::", SqlKind.CAST, 94);

  /** Binds between LIKE and addition. */
  public static final SqlOperator CONCAT = binary("||", SqlKind.OTHER, 36);

  private Operators() {}

  private static SqlOperator binary(String name, SqlKind kind, int precedence) {
    return new SqlBinaryOperator(name, kind, precedence, true, null, null, null);
  }
}
