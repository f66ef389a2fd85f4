package dev.tacitdb.planner.syntax;

import java.util.List;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A statement that has FOR UPDATE or its like, as its one operand, or LOCK TABLE, with none. */
public final class SqlLock extends SqlBasicCall {
  private final List<Clause> clauses;
  private final List<String> tables;
  private final boolean waits;

  /** It names no aliases if it is for all the tables of its SELECT. */
  public record Clause(SqlSelect select, List<String> aliases) {}

  SqlLock(List<SqlNode> statement, List<Clause> clauses, List<String> tables, boolean waits) {
    super(new SqlSpecialOperator("LOCK", SqlKind.OTHER), statement, SqlParserPos.ZERO);
    this.clauses = clauses;
    this.tables = tables;
    this.waits = waits;
  }

  public List<Clause> clauses() {
    return clauses;
  }

  /** Those of LOCK TABLE. */
  public List<String> tables() {
    return tables;
  }

  /** False with NOWAIT. */
  public boolean waits() {
    return waits;
  }
}
