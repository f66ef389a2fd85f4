package dev.tacitdb.planner.optimize.problem;

import dev.tacitdb.protocol.SqlState;
import java.sql.SQLException;

/** The limits of planning, which both ends keep to. */
public final class Limits {
  /** Steps in a logical plan, counting a shared one each time that it is used. */
  public static final int MAX_STEPS = 1000;

  /** Members of one join graph: one for each bit of a {@code long}. Larger joins are nested. */
  public static final int MAX_MEMBERS = Long.SIZE;

  /** A request or a reply. */
  public static final int MAX_MESSAGE_BYTES = 4 << 20;

  private Limits() {}

  public static SQLException tooComplex() {
    return SqlState.STATEMENT_TOO_COMPLEX.exception(
        "The statement has too many operators to plan. Split it, keeping parts in tables.");
  }
}
