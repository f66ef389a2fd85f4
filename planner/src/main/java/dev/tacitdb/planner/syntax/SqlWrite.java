package dev.tacitdb.planner.syntax;

import java.util.List;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** An INSERT, UPDATE or DELETE. Its operands are its trees, any of which may be missing. */
public final class SqlWrite extends SqlBasicCall {
  /** The items of the WITH before it. */
  public static final int WITH = 0;

  /** The further tables of an UPDATE or a DELETE. */
  public static final int FROM = 1;

  /** The rows of an INSERT. */
  public static final int SOURCE = 2;

  /** A value for each column that an UPDATE or a DO UPDATE assigns. */
  public static final int VALUES = 3;

  /** Of an UPDATE, a DELETE or a DO UPDATE. */
  public static final int WHERE = 4;

  public static final int RETURNING = 5;

  static final int OPERANDS = 6;

  private final Outline outline;

  /**
   * What it says outside its trees.
   *
   * @param alias the table's name if it has none
   * @param inserted the list of columns of an INSERT, if it has one
   */
  public record Outline(
      String table,
      String alias,
      List<String> inserted,
      Statement.Overriding overriding,
      @Nullable Arbiter arbiter,
      List<String> assigned) {}

  /** The key after ON CONFLICT. With neither columns nor a constraint, it is every key. */
  public record Arbiter(List<String> columns, @Nullable String constraint) {}

  SqlWrite(SqlKind kind, Outline outline, List<@Nullable SqlNode> operands) {
    super(new SqlSpecialOperator(kind.name(), kind), operands, SqlParserPos.ZERO);
    this.outline = outline;
  }

  public Outline outline() {
    return outline;
  }

  public String table() {
    return outline.table();
  }

  public @Nullable SqlNode part(int operand) {
    return getOperandList().get(operand);
  }

  /** Empty if it is missing. */
  public SqlNodeList list(int operand) {
    return part(operand) instanceof SqlNodeList list ? list : SqlNodeList.EMPTY;
  }
}
