package dev.tacitdb.cli;

import dev.tacitdb.cli.backup.Backups;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Has the engine send a sealed copy of one snapshot. */
@Command(
    name = "backup",
    description = "Write an encrypted backup to a new file, while the database is in use.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class BackupCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin DatabaseUrl owner;

  @Parameters(index = "1", paramLabel = "FILE", description = "The backup, which must not exist.")
  Path file;

  @Override
  public Integer call() throws IOException, SQLException {
    new Backups(owner.ofOwner()).backUpTo(file);
    spec.commandLine()
        .getOut()
        .printf(
            "Wrote %s, of %d bytes. It opens with the present secret only, so keep that too.%n",
            file, Files.size(file));
    return CommandLine.ExitCode.OK;
  }
}
