package dev.tacitdb.cli.shell;

import dev.tacitdb.protocol.SqlState;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Ctrl-C, which stops the statement that is running and those that would follow it. */
final class Interruption {
  private volatile @Nullable Statement running;
  private volatile boolean cancelled;

  /** From another thread. */
  void cancel() throws SQLException {
    cancelled = true;
    Statement statement = running;
    if (statement != null) {
      statement.cancel();
    }
  }

  void reset() {
    cancelled = false;
  }

  void check() throws SQLException {
    if (cancelled) {
      throw SqlState.QUERY_CANCELED.exception("Cancelled");
    }
  }

  void execute(Statement statement, String sql) throws SQLException {
    running = statement;
    try {
      check();
      statement.execute(sql);
    } finally {
      running = null;
    }
  }
}
