package dev.tacitdb.cli.csv;

import dev.tacitdb.cli.console.Progress;
import dev.tacitdb.planner.syntax.Names;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first row that breaks a constraint. The engine does not say, so this inserts more or
 * fewer rows by halves, and commits none.
 *
 * <p>Leaks: the row's position, since the host sees which attempts fail.
 */
final class BreachSearch {
  private final Loader loader;
  private final Connection connection;
  private final Progress progress;

  /** The rows that the open transaction holds. */
  private long held;

  BreachSearch(Loader loader, Progress progress) {
    this.loader = loader;
    this.progress = progress;
    connection = loader.connection();
  }

  /** Whether a row is to blame: for a constraint, or for an error in computing one. */
  static boolean isBreach(SQLException failure) {
    return String.valueOf(failure.getSQLState()).matches("2[23]...");
  }

  /** Throws, with the row's line, unless no one row can be blamed. */
  void blameOneOf(long rows) throws IOException, SQLException {
    progress.begin("Looking for the row that breaks a constraint", "row", 0);
    SQLException breach = null;
    long fine = 0;
    long broken = rows + 1;
    while (broken - fine > 1) {
      long middle = (fine + broken) / 2;
      SQLException failure = attempt(middle);
      if (failure == null || mayBeMendedLater(failure)) {
        fine = middle;
      } else if (isBreach(failure)) {
        broken = middle;
        breach = failure;
      } else {
        return;
      }
    }
    if (breach != null) {
      // Only a small batch is checked at once, which is what names the constraint.
      attempt(fine);
      SQLException alone = Objects.requireNonNullElse(attempt(broken), breach);
      SQLException named = mayBeMendedLater(alone) ? breach : alone;
      throw new BadInput(loader.row(fine).line(), String.valueOf(named.getMessage()));
    }
  }

  private @Nullable SQLException attempt(long rows) throws IOException, SQLException {
    Savepoint before = connection.setSavepoint();
    try (Statement statement = connection.createStatement()) {
      loader.load(held, rows, progress);
      // A large batch is checked only when its table is next read.
      statement.execute("SELECT count(*) FROM " + Names.quoted(loader.table()));
      held = rows;
      return null;
    } catch (SQLException failure) {
      undo(before);
      return failure;
    }
  }

  private boolean mayBeMendedLater(SQLException failure) {
    return loader.selfReferences().stream()
        .anyMatch(key -> String.valueOf(failure.getMessage()).contains('"' + key + '"'));
  }

  private void undo(Savepoint before) throws SQLException {
    try {
      connection.rollback(before);
    } catch (SQLException lateCheckEndedTheTransaction) {
      connection.rollback();
      held = 0;
    }
  }
}
