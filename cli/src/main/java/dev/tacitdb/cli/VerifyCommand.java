package dev.tacitdb.cli;

import dev.tacitdb.cli.backup.Backups;
import dev.tacitdb.protocol.SqlState;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Reads and authenticates all the data. */
@Command(
    name = "verify",
    description =
        "Authenticate a running database, or a backup. Exits with 0 if it is intact, 3 if it is damaged, and 1 if it is refused or cannot be checked.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class VerifyCommand implements Callable<Integer> {
  private static final int DAMAGED = 3;

  @Spec CommandSpec spec;

  @Mixin DatabaseUrl owner;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "FILE",
      description = "A backup to check with the URL's key, in place of the database.")
  @Nullable Path file;

  @Override
  public Integer call() throws IOException, SQLException {
    var backups = new Backups(owner.ofOwner());
    try {
      long commit = file == null ? backups.verifyDatabase() : backups.verify(file);
      spec.commandLine()
          .getOut()
          .printf(
              "The %s is intact, as of commit %d.%n", file == null ? "database" : "backup", commit);
      return CommandLine.ExitCode.OK;
    } catch (SQLException e) {
      if (!SqlState.DATA_CORRUPTED.code().equals(e.getSQLState())) {
        throw e;
      }
      spec.commandLine().getErr().println("tacit: " + e.getMessage());
      return DAMAGED;
    }
  }
}
