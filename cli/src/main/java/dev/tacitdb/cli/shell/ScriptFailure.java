package dev.tacitdb.cli.shell;

import dev.tacitdb.cli.console.Printable;
import java.io.IOException;
import java.sql.SQLException;

/** Why a script stopped, and where. */
final class ScriptFailure extends IOException {
  private static final long serialVersionUID = 1;

  ScriptFailure(String place, Exception cause) {
    super(place + ": " + describe(cause), cause);
  }

  static String describe(Exception failure) {
    return failure instanceof SQLException sql
        ? "ERROR " + sql.getSQLState() + ": " + sql.getMessage()
        : Printable.failure(failure);
  }
}
