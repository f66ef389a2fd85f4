package dev.tacitdb.planner.error;

import dev.tacitdb.protocol.SqlState;
import java.sql.SQLException;

/** Turns whatever goes wrong in the driver's own work into an SQLException. */
public final class Failures {
  private Failures() {}

  @FunctionalInterface
  public interface Work<T> {
    T run() throws SQLException;
  }

  /** Calcite wraps what is thrown through it, and recurses as deep as a statement nests. */
  public static <T> T reporting(Work<T> work) throws SQLException {
    try {
      return work.run();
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
