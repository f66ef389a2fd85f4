package dev.tacitdb.planner.finish;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.sql.SQLException;

/** How far a connection lets the driver's part of a statement go. */
public record Allowance(long maxClientRows, Cancellation cancellation) {
  public static final Allowance UNLIMITED = new Allowance(Long.MAX_VALUE, () -> {});

  /** Throws once the statement has been canceled, or is out of time. */
  @FunctionalInterface
  public interface Cancellation {
    void check() throws SQLException;
  }

  public void checkNotCanceled() {
    try {
      cancellation.check();
    } catch (SQLException e) {
      throw Refusal.of(e);
    }
  }

  /** The words say what has that many rows. */
  void checkRows(long rows, String what) {
    checkNotCanceled();
    if (rows > maxClientRows) {
      throw new Refusal(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          ("Part of this statement runs in the driver, and %s more rows than maxClientRows = %d."
                  + " Narrow the statement, or raise the bound in the URL. EXPLAIN shows the split")
              .formatted(what, maxClientRows));
    }
  }
}
