package dev.tacitdb.planner.error;

import dev.tacitdb.protocol.Apart;
import dev.tacitdb.protocol.SqlState;
import java.sql.SQLException;

/** Turns whatever goes wrong in the driver's own work into an SQLException. */
public final class Failures {
  private Failures() {}

  /** Calcite wraps what is thrown through it, and recurses as deep as a statement nests. */
  public static <T> T reporting(Apart.Work<T, SQLException> work) throws SQLException {
    try {
      return Apart.run(work);
    } catch (OutOfMemoryError e) {
      // All that the work held is garbage by now.
      throw SqlState.OUT_OF_MEMORY.exception(
          "The driver's part of the statement does not fit the Java heap. Narrow the statement", e);
    } catch (RuntimeException | AssertionError | StackOverflowError failure) {
      for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
        if (cause instanceof Refusal refusal) {
          throw refusal.toSqlException();
        }
        if (cause instanceof StackOverflowError) {
          throw Refusal.tooComplex("it nests too deeply").toSqlException();
        }
      }
      throw SqlState.INTERNAL_ERROR.exception("The driver failed: " + failure, failure);
    }
  }
}
